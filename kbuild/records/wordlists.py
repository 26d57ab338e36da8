"""English word lists that both extraction and linking use. All are in lower case and without accents."""

from kbuild.records.mentions import word_set

LEGAL_SUFFIXES = word_set(
    "inc incorporated corp corporation co cos company ltd limited plc llc llp lp ag gmbh sa nv bv spa ab oy oyj asa "
    "pty pte partnership bhd kk sarl srl kgaa"
)

PLACES = word_set("""
    africa america asia europe antarctica north_america south_america latin_america middle_east afghanistan albania
    algeria angola argentina armenia australia austria azerbaijan bahrain bangladesh belarus belgium bolivia bosnia
    botswana brazil britain great_britain bulgaria burma cambodia cameroon canada chile china colombia congo costa_rica
    croatia cuba cyprus czech_republic denmark ecuador egypt england estonia ethiopia finland france germany ghana
    greece guatemala haiti honduras hong_kong hungary iceland india indonesia iran iraq ireland northern_ireland israel
    italy ivory_coast jamaica japan kazakhstan kenya korea north_korea south_korea kuwait laos latvia lebanon libya
    lithuania luxembourg madagascar malaysia mali malta mexico mongolia morocco mozambique myanmar namibia nepal
    netherlands new_zealand nicaragua nigeria norway oman pakistan palestine panama paraguay peru philippines poland
    portugal qatar romania russia rwanda saudi_arabia scotland senegal serbia singapore slovakia slovenia somalia
    south_africa soviet_union spain sri_lanka sudan sweden switzerland syria taiwan tanzania thailand tunisia turkey
    uganda uk ukraine united_kingdom united_states us usa ussr uruguay venezuela vietnam wales yemen zambia zimbabwe
    amsterdam athens bangkok beijing berlin boston brussels cairo chicago delhi dubai dublin edinburgh frankfurt geneva
    istanbul lagos lisbon london los_angeles madrid moscow mumbai nairobi new_york oslo paris rome san_francisco seoul
    shanghai stockholm tokyo toronto vienna warsaw washington zurich california texas florida ohio alaska alabama
    arizona arkansas colorado connecticut delaware hawaii idaho illinois indiana iowa kansas kentucky louisiana maine
    maryland massachusetts michigan minnesota mississippi missouri montana nebraska nevada new_jersey new_mexico
    oklahoma oregon pennsylvania tennessee utah vermont wisconsin wyoming
""")

CALENDAR = word_set("""
    monday tuesday wednesday thursday friday saturday sunday january february march april may june july august september
    october november december jan feb mar apr jun jul aug sep sept oct nov dec
""")
UNITS = word_set("""
    percent pct percentage cent cents ct cts dlr dlrs usd eur gbp stg pence hundred thousand million billion trillion
    mln bln bn mn dozen tonne tonnes ton tons kg kilo kilos kilogram gram mg lb lbs oz ounce cwt km kilometre kilometer
    metre meter cm mm nm mile inch ft yard acre hectare litre liter ml gallon bushel barrel bbl bpd mph kph kw kwh mw gw
    watt volt hz khz mhz ghz kb mb gb tb mbps byte megabyte gigabyte sq hr hrs min mins yr yrs mth mths qtr gmt est
    kbps gbps ksps msps gsps kib mib gib dbm gbit mbit
""")

OFFICES = word_set("""
    president vice-president chairman chairwoman chairperson chair minister secretary secretary-general chancellor
    premier governor senator congressman congresswoman representative mayor ambassador commissioner director
    director-general manager officer executive ceo cfo cto coo treasurer professor doctor judge justice attorney
    prosecutor sheriff inspector detective constable superintendent admiral colonel captain lieutenant sergeant
    commander bishop archbishop cardinal reverend rabbi imam ayatollah speaker leader spokesman spokeswoman spokesperson
    undersecretary administrator coach councillor mp editor analyst economist founder chief pm mps
""")

_IRREGULAR_DEMONYMS = word_set("""
    british french dutch swiss welsh irish scottish danish polish spanish finnish turkish greek thai czech philippine
    filipino norwegian portuguese belgian soviet arab argentine european english swedish german lebanese peruvian
""")
_DEMONYM_ENDINGS = ("n", "an", "ian", "ese", "i")
NATIONALITIES = _IRREGULAR_DEMONYMS | {
    stem + ending
    for place in PLACES
    for stem in (place.split()[-1], place.split()[-1].rstrip("aeoy"))
    for ending in _DEMONYM_ENDINGS
    if len(place) > 3 and stem + ending not in PLACES
}
