"""English words that tell what a name or noun phrase is. All are in lower case."""

from kbuild.records.mentions import word_set
from kbuild.records.wordlists import LEGAL_SUFFIXES
from kbuild.records.wordlists import OFFICES as OFFICES

MALE_TITLES = word_set("mr mister sir lord king prince duke earl baron emperor tsar pope father sheikh sultan herr")
FEMALE_TITLES = word_set("mrs ms miss madam madame dame lady queen princess duchess baroness countess empress frau")
HONORIFICS = word_set(
    "mr mister mrs ms miss sir dame madam madame herr frau dr prof rev sen rep gov gen lt col sgt capt"
)
TITLES = MALE_TITLES | FEMALE_TITLES | HONORIFICS | OFFICES
RANKS = word_set("general major marshal")  # titles before a person's name, plain words before any other
POST_NOMINALS = word_set("obe mbe cbe dbe kbe frs qc kc mp mep msp phd md esq ra")
# What precedes an office as part of it, as in "Deputy Prime Minister".
OFFICE_MODIFIERS = word_set("""
    prime vice deputy assistant associate acting former senior chief executive managing general foreign finance home
    trade defence defense interior oil energy health education agriculture commerce economics economy industry shadow
    financial operating majority minority under first state crown labor transport culture environment information
""")

MALE_NOUNS = MALE_TITLES | word_set("""
    man boy son brother husband uncle nephew grandfather grandson boyfriend gentleman chairman spokesman businessman
    congressman policeman dad monk guy
""")
FEMALE_NOUNS = FEMALE_TITLES | word_set("""
    woman girl daughter sister wife mother aunt niece grandmother granddaughter girlfriend chairwoman spokeswoman
    businesswoman congresswoman actress widow mum mom nun
""")
PERSON_NOUNS = (TITLES | MALE_NOUNS | FEMALE_NOUNS) | word_set("""
    person child baby friend student teacher author writer actor singer player striker defender midfielder winger
    goalkeeper keeper skipper boss star champion winner official dealer trader banker lawyer owner worker employee
    customer user patient victim witness suspect defendant plaintiff candidate politician researcher engineer farmer
    soldier driver pilot nurse poet painter composer producer reporter teenager parent colleague member veteran athlete
    aide adviser advisor consultant diplomat delegate expert individual reader ruler partner critic
""")

# These stand before a name, and are no part of it: "Actor Tom Quill".
OCCUPATIONS = word_set("""
    actor actress artist author writer novelist poet playwright singer songwriter rapper musician composer guitarist
    drummer comedian presenter broadcaster producer filmmaker photographer journalist reporter correspondent historian
    scientist physicist biologist chemist mathematician philosopher researcher engineer architect designer lawyer
    activist businessman businesswoman entrepreneur billionaire striker defender midfielder winger goalkeeper keeper
    skipper sprinter athlete teenager veteran youtuber blogger astronaut inventor explorer spaniard briton frenchman
    frenchwoman dutchman englishman irishman welshman scotsman
""")

COMPANY_NOUNS = word_set("company firm corporation group giant maker manufacturer retailer carmaker automaker insurer")
INSTITUTION_NOUNS = word_set("""
    academy administration agency alliance assembly association authority board bureau cabinet church club college
    commission committee community conference council court department federation foundation government institute
    institution league ministry office organisation organization panel party reserve school society subcommittee
    tribunal union university army navy hospital museum library exchange fund
""")
TRADE_WORDS = word_set("""
    bank bancorp bancshares group holding holdings industries international systems technologies technology motor motors
    airlines airways air lines communications computer computers electric electronics energy enterprises entertainment
    financial foods insurance laboratories labs media mining oil partners petroleum pharmaceuticals products resources
    securities services software steel stores studios trust capital brothers associates chemical chemicals railway
    records networks shipyard mill brewery ferries store farms works service investors markets united
""")
ORGANIZATION_WORDS = INSTITUTION_NOUNS | TRADE_WORDS | COMPANY_NOUNS
GROUP_NOUNS = word_set("couple family pair crew staff public audience jury police business")
ORGANIZATION_NOUNS = COMPANY_NOUNS | INSTITUTION_NOUNS | word_set("bank airline band team charity broadcaster utility")
PLACE_WORDS = word_set("""
    street road avenue square park bridge river lake sea ocean bay gulf island islands mountain mountains valley coast
    county city province state states district region airport station harbour harbor beach hall palace castle tower
    republic kingdom isle isles quay sound strait canal peninsula cape lighthouse lane boulevard highway desert village
    town cathedral abbey stadium north south east west central northern southern eastern western
""")
COMPASS = word_set("north south east west northeast northwest southeast southwest")
EVENT_WORDS = word_set(
    "cup war games championship championships festival awards open prix revolution olympics summit storm show slam"
)

NAME_PARTICLES = word_set("de del della der des den di da du la le van von bin ibn al el dos")

# Adjectives that judge, count or date a thing. Others classify it and are part of the term, as in "nuclear power".
PASSING_ADJECTIVES = word_set("""
    able absolute acceptable actual additional adequate adverse alleged amazing ample apparent appropriate approximate
    available average aware awful bad basic beautiful big bitter brief bright brilliant broad busy careful certain cheap
    clear close common comparable complete complex comprehensive considerable consecutive consistent constant continuous
    controversial correct countless critical crucial current dangerous decent deep definite definitive detailed
    different difficult disappointing distinct dramatic due early easy effective efficient elaborate enormous enough
    entire equal essential eventual everyday exact excellent exceptional excessive exciting expensive extensive extra
    extreme fair false familiar famous fantastic far fast favorable favourable favorite favourite fellow few fierce
    final fine firm following former forthcoming frequent fresh full fundamental further future general genuine giant
    good great happy hard healthy heavy hefty high huge ideal immediate immense imminent important impossible impressive
    incredible initial interesting key large last late latter lengthy likely limited little long lovely low main major
    many marginal massive maximum mere minimal minimum minor moderate modest most much multiple narrow near nearby
    necessary negative new next nice normal notable numerous obvious occasional odd old ongoing only ordinary original
    other outstanding overall own particular past perfect poor popular positive possible potential powerful precise
    preliminary present previous principal prior probable prominent proper quick rapid rare ready real realistic
    reasonable recent regular related relative relevant remarkable respective rich right rough same satisfactory select
    separate serious several severe sharp short significant similar simple single sizeable slight slow small sole solid
    special specific stable steady steep strict strong subsequent substantial successful successive such sudden
    sufficient suitable superb sure surprising tentative terrible tight tiny top total tough tremendous true typical
    ultimate unable unclear undisclosed unexpected unfair unique unknown unlikely unnamed unspecified unusual upcoming
    urgent useful usual valuable various vast vital weak whole wide widespread wonderful wrong young senior above
""")
# Compounds that a passing adjective begins.
SET_PHRASES = word_set("""
    real_estate real_time current_account common_stock common_share common_law common_sense general_election high_school
    high_court high_street high_tech high_technology hard_drive hard_disk hard_currency fast_food short_story old_age
    general_manager general_strike general_relativity big_data deep_learning heavy_metal heavy_oil minimum_wage
    single_market small_business special_effect fair_trade fresh_water great_ape prior_art new_wave
""")

# Seldom nouns. Regular forms in -s, -ed and -ing are left out.
VERBS = word_set("""
    accept achieve acquire add admit adopt affect agree allow announce appear apply appoint approve argue arise arrive
    ask assume attend avoid become begin believe belong bring build buy carry choose come compare compete consider
    consist contain continue contribute create decide declare define deliver deny depend describe determine develop die
    discover discuss eat enable encourage enjoy ensure enter establish exceed exist expand expect explain fail feel find
    follow forget get give go grow happen hear hold identify imply improve include indicate insist intend introduce
    involve join keep know learn leave lose maintain make meet obtain occur operate pay perform predict prefer prepare
    prevent produce propose protect prove provide publish raise read receive reduce refer reflect refuse reject rely
    remain remember remove replace represent require resume retain say see seek seem sell send serve sing sit speak
    spend suffer suggest take teach tell tend think try understand use vary want warn wear write
    arose ate became began begun born borne bought broke broken brought built came caught chose chosen drawn drew driven
    drove eaten fallen fell felt flew flown forgot forgotten fought found gave given gone got grew grown heard held
    hidden kept knew known laid left lost meant met paid ran risen sang sank sat saw said seen sent shown sold sought
    spent spoke spoken stood struck taken taught thought threw thrown told took understood went withdrew won wore worn
    written wrote led fed rose set upheld threaten worth exclude
""")
# Verbs after which "it" stands for nothing when a clause follows.
IMPERSONAL_VERBS = word_set("be seem appear become take turn happen remain look feel make help matter emerge follow")
SPEECH_VERBS = word_set("""
    say add tell announce report note state claim believe expect insist warn admit deny agree think remark comment
    explain write recall
""")


def is_person_noun(noun: str) -> bool:
    return noun in PERSON_NOUNS or (len(noun) > 6 and noun.endswith(("ist", "ian", "man")))


def is_thing_word(word: str) -> bool:
    groups = (LEGAL_SUFFIXES, ORGANIZATION_WORDS, PLACE_WORDS, EVENT_WORDS)
    return any(word in group for group in groups)
