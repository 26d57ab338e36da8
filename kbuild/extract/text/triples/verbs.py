"""Classes of verbs, by what they need to make a fact."""

from kbuild.extract.text.triples.stance import SPEECH
from kbuild.records.mentions import word_set

# Verbs that are complete with an object, whatever follows it.
COMPLETE = word_set("""
    acquire appoint arrest attack beat build buy create defeat design develop direct discover distribute employ
    establish export file form found hire host import invade invent issue join launch manufacture marry meet obtain
    operate own produce publish purchase release replace sell sign sponsor succeed sue supply unveil visit win write
    approve chair criticise criticize finance fund manage monitor praise reject retain star support thank
""")
# Verbs whose object tells something even as a single common noun.
TRADES = word_set("""
    build design develop discover distribute export import invent manufacture mine produce refine sell study supply
    teach
""")
# Verbs whose object tells something as a term of several words, even in a long sentence.
DEALING = TRADES | word_set(
    "acquire buy create declare introduce invest issue launch make operate own provide unveil win"
)
# Verbs that say next to nothing without the rest of their sentence.
EMPTY = (SPEECH - {"write", "discover", "know"}) | word_set("""
    ask believe bring call cite come compare do express feel follow get give go hear insist keep let look mean name need
    perform put refer remain seem set speak suggest talk think turn urge warn
""")
# Verbs of speech, plans and opinions, which even a longer predicate does not rescue.
NEVER_TELLING = word_set("""
    add comment consider contemplate describe estimate expect forecast hope identify intend plan portray predict quote
    regard reply respond say see tell treat view want choose focus recall refer remember value
""")
FIXTURES = word_set("meet play face visit travel host take release")
STAGED = word_set("beat defeat do host lose make meet play score take")
# Verbs that state how a kind of thing works, even between single words.
LAWS = word_set("absorb cause consist contain depend eat inhibit prevent produce secrete")
EFFECTS = word_set("activate bind induce lower reduce regulate stimulate suppress")
LIGHT = word_set("take make have get give do go come")
MUTUAL = word_set("meet agree merge combine compete talk clash differ reunite")
# With a name, these leave out the point: what was filed or written, or at what price the shares closed.
UNFINISHED = word_set("declare file_with file_in register_with join_with close_on close_at write_in")
# Verbs of deals, posts, making, place, law, kin and contests. In a long sentence, others mostly tell a passing detail.
_RELATING = word_set("""
    accept accuse acquit adapt adopt advise affiliate affirm announce approach assassinate assume attend author
    authorise authorize award back ban base bear become begin belong bid block border borrow breed broadcast cancel
    captain capture carry charge close co-found coach collaborate commission complete compose comprise conclude connect
    conquer contract control convict cut declare die discuss dismiss divest divorce donate downgrade educate elect
    emigrate endorse enter execute expel extend feature finalise finalize fine fire flow govern graduate grant grow
    guarantee have head headquarter hold house implement impose include incorporate increase induct inherit install
    integrate introduce invest investigate jail kidnap kill lead lease leave lend licence license lie list live loan
    locate lower maintain make migrate move murder name negotiate nominate occupy offer open oppose order organise
    organize oust oversee overtake paint partner pay place promote provide quit raise reach receive record recruit
    reduce rejoin rename renew represent repurchase resign retire rule run sack sentence serve set settle ship situate
    specialise specialize spin start submit supervise suspend take terminate test train transfer translate upgrade use
    withdraw work
""")
RELATING = _RELATING | COMPLETE | TRADES | LAWS | MUTUAL
