"""Well-known first names and nationalities, in lower case and without accents."""

from kbuild.records.mentions import word_set
from kbuild.records.wordlists import NATIONALITIES

MALE_NAMES = word_set("""
    aaron abdul abraham adam adrian ahmed ahmad alan albert alberto alexander alfred ali allan allen andre andreas
    andrew andy anthony antonio arnold arthur barry ben benjamin bernard bill billy bob bobby boris brad brian bruce
    bruno bryan carl carlo carlos charles charlie chris christopher claude clive colin craig dan daniel danny darren
    dave david dennis derek dick diego dmitri dominic don donald doug douglas duncan ed eddie edgar edmund eduardo
    edward edwin eric ernest eugene felix fernando francis francisco francois frank franz fred frederick friedrich
    gareth gary gavin geoff geoffrey george gerald gerard gerhard giovanni giuseppe glenn gordon graham greg gregory
    hans harold harry hassan heinrich helmut henri henry herbert hiroshi howard hugh hugo ian ibrahim igor isaac ivan
    jack jacob jacques jake james jared jason javier jeff jeffrey jeremy jerry jim jimmy joe joel johann johannes john
    johnny jon jonathan jorge jose josef joseph josh joshua juan julian julien justin karl keith ken kenneth kevin kurt
    kyle larry lawrence leo leon leonard lewis liam louis luca lucas luis luke malcolm manuel marc marco marcus mario
    mark martin matt matthew max michael michel mick miguel mike mikhail mohamed mohammed muhammad nathan neil nicholas
    nick nicolas nigel noah norman oliver omar oscar otto pablo patrick paul pedro pete peter phil philip philippe
    phillip pierre rafael rahul raj ralph ray raymond ricardo richard rick rob robert roberto rod rodney roger ron
    ronald ross roy rupert russell ryan samuel scott sean sebastian sergei simon stanley stefan stephen steve steven
    stuart ted terry theodore thomas tim timothy todd tom tommy tony trevor victor vincent vladimir walter warren wayne
    wilhelm william wolfgang
""")
FEMALE_NAMES = word_set("""
    abigail ada agnes aisha alexandra alice alicia alison amanda amelia amy ana andrea angela anita ann anna anne annie
    barbara beatrice beth betty beverly brenda bridget carla carmen carol caroline carolyn catherine charlotte cheryl
    chloe christina christine cindy claire clara clare claudia cynthia daisy deborah debbie denise diana diane donna
    dora doris dorothy edith eileen elaine eleanor elena elisabeth eliza elizabeth ella ellen emily emma erica erin
    esther eva eve evelyn fatima fiona frances gloria grace greta gwen hannah harriet hazel heather heidi helen helena
    hilary hillary holly ines ingrid irene isabel isabella jacqueline jane janet janice jenna jennifer jenny jessica
    jill joan joanna joanne josephine joyce judith judy julia julie karen kate katherine kathleen kathryn kathy katie
    laura lauren lena lily linda lindsay lisa liz lois louise lucy lydia lynn maggie margaret maria marie marilyn marion
    marta martha mary maureen maya megan melanie melissa mia michelle miriam molly monica nadia nancy naomi natalie
    natasha nicola nicole nina nora olga olivia pamela patricia paula pauline peggy penny priya rachel rebecca rita rosa
    rose ruth sally samantha sandra sara sarah sharon sheila shirley sofia sonia sophia sophie stella stephanie sue
    susan suzanne sylvia tanya teresa tessa theresa tina tracy ursula valerie vanessa vera veronica wendy yvonne zoe
""")
FIRST_NAMES = MALE_NAMES | FEMALE_NAMES | word_set("alex sam pat robin jamie jean kim leslie kelly jo dana casey")

# Each familiar form and the name that it stands for.
NICKNAMES = dict(
    pair.split(":")
    for pair in word_set("""
    alex:alexander andy:andrew ben:benjamin bill:william billy:william bob:robert bobby:robert charlie:charles
    chris:christopher chuck:charles dan:daniel danny:daniel dave:david dick:richard don:donald doug:douglas ed:edward
    eddie:edward fred:frederick geoff:geoffrey greg:gregory jeff:jeffrey jim:james jimmy:james joe:joseph johnny:john
    jon:jonathan josh:joshua ken:kenneth larry:lawrence matt:matthew mick:michael mike:michael nick:nicholas pete:peter
    phil:philip ray:raymond rick:richard rob:robert ron:ronald sam:samuel steve:stephen ted:edward tim:timothy
    tom:thomas tommy:thomas tony:anthony will:william beth:elizabeth betty:elizabeth liz:elizabeth debbie:deborah
    jenny:jennifer kate:katherine kathy:kathleen maggie:margaret peggy:margaret sue:susan
""")
)

DEMONYMS = NATIONALITIES - FIRST_NAMES
