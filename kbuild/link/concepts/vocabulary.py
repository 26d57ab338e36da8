"""General knowledge of English that linking uses. Words are in lower case, unless their capitals matter."""

from kbuild.records.mentions import word_set
from kbuild.records.wordlists import CALENDAR, UNITS

FUNCTION_WORDS = word_set("""
    i me my we us our you your he him his she her it its they them their this that these those who whom whose which what
    the a an and or but not no yes if as at by for from in into of on to up down out off with vs versus via per etc ie
    eg is are was were be been has have had do does did will would can could shall should might must so then than there
    here when where why how all any both each some none other others another such same more most less much many few ok
    oh someone somebody something anyone anybody anything everyone everybody everything nobody nothing one ones two
    three four five six seven eight nine ten first second third fourth fifth ii iii iv vi vii viii ix nil na mr mrs ms
    dr sir hi hello dear thanks regards please re fw fwd cc http https www com btw fyi fwiw imho imo afaik iirc asap
    lol thx todo true false null
""")
# What is left of a name that was cut short.
FRAGMENTS = word_set(
    "new united international national federal central congressional western eastern northern southern"
)

# Nouns that say nothing without a modifier. "Interest rate" is a concept; "rate" is not.
EMPTY_NOUNS = word_set("""
    ability absence addition advance advantage afternoon age aim amount answer approach area aspect attempt attention
    average back background basis beginning behalf bit bottom bunch case cause century chance change chapter choice
    circumstance combination comment comparison concern conclusion condition connection consequence consideration
    context contrast couple course date day deal decade decline decrease degree detail difference difficulty direction
    doubt drop edge effect effort element end evening event example exception extent fact factor fall favor favour
    feature fig figure focus form front future half hand hope hour idea impact importance increase indication instance
    intention issue item kind lack length level light likelihood line list look lot majority manner matter means mean
    middle mind minute moment month morning move name need night note number occasion opinion opportunity option order
    outcome page pair part past people percentage period person piece place plenty point portion position possibility
    potential presence present problem proportion purpose quarter question range rate reason reference regard relation
    remainder respect response rest result rise role round sake scale section sense series set side sign situation size
    sort source spite stage start state statement step stuff subject sum table term thing time today tomorrow tonight
    top total turn type use variety version view way week weekend while whole word year yesterday spokesman spokeswoman
    spokesperson official man woman guy basis net prev subtotal basis_point percentage_point
    thank best wrong help suggestion info trouble
""")
NEVER_CONCEPTS = FUNCTION_WORDS | FRAGMENTS | EMPTY_NOUNS | CALENDAR | UNITS
WORDLIKE_ACRONYMS = word_set("WHO IT US CC HTTP HTTPS WWW COM NA")  # in capitals, these are names after all
# With any modifier these still only point at something or date it.
EMPTY_HEADS = CALENDAR | word_set("""
    thing way lot kind sort bit one basis week month year day quarter half morning afternoon evening night today total
    spokesman spokeswoman spokesperson
""")

# Concepts, but so common in any text that they say little about a collection.
GENERAL_NOUNS = word_set("""
    company firm group government country world nation business industry market price plan report program programme
    project system service unit member president chairman director analyst executive manager leader team player game
    show user customer agreement meeting proposal offer money cost value share work job life home family child
    information data process study research method model development support policy action decision sale stock bank
    dollar pound euro party film television board office department ministry committee council club match season title
    award record profit loss income revenue contract trade growth economy note asset payment security operation product
    technology boss central_bank commercial_bank general_election file folder directory code error function command
    application software device default default_value property parameter argument input output test interface module
    setting object message error_message use_case test_case source_code mailing_list documentation solution
""")

# Capitalised, but without a fuller name they could be any of several things, or are only a date.
VAGUE_NAMES = word_set("""
    house gulf budget parliament cabinet crown state union treasury west east north south christmas easter new_year
""")
# Words that often open a sentence just before a name.
OPENING_WORDS = word_set("""
    said says added adds asked former new ex then troubled embattled beleaguered struggling rival rivals veteran fellow
    comedy thriller drama sequel hosts holders champions meanwhile yesterday earlier later
""")
PEOPLES = word_set("britons spaniards scots poles swedes danes finns turks")

# Other names that no spelling rule could find. The first of each group gives the key.
SYNONYMS = (
    ("United States", "US", "USA", "United States of America", "America"),
    ("United Kingdom", "UK", "Britain", "Great Britain"),
    ("Soviet Union", "USSR"),
    ("United Nations", "UN"),
    ("European Union", "EU"),
    ("European Community", "European Economic Community", "EEC"),
    ("United Arab Emirates", "UAE"),
    ("Federal Reserve", "Fed", "Federal Reserve Board", "US Federal Reserve"),
    ("Netherlands", "Holland"),
    ("New York", "New York City", "NYC"),
    ("House of Commons", "Commons"),
    ("Olympic Games", "Olympics", "Olympic"),
    ("California", "Calif"),
    ("Colorado", "Colo"),
    ("Connecticut", "Conn"),
    ("Florida", "Fla"),
    ("Michigan", "Mich"),
    ("Minnesota", "Minn"),
    ("Oklahoma", "Okla"),
    ("Tennessee", "Tenn"),
    ("television", "TV", "tv"),
    ("personal computer", "PC"),
    ("mobile phone", "cell phone"),
    ("chief executive", "chief executive officer", "CEO", "ceo"),
    ("common stock", "common share"),
    ("Conservative Party", "Conservatives", "Tories", "Tory Party", "Tory"),
)
