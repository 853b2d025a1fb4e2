"""The English that is the same in every game: padding, joining words, and the signs of doubt."""

import re

from pbem.engine.order import Vocabulary


def set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _table(pairs: str) -> dict[str, str]:
    rows = (pair.split("=") for pair in re.split(r"\s*[;\n]\s*", pairs.strip()))
    return {typed.strip(): meant.strip() for many, meant in rows for typed in many.split(",")}


SPELLED_OUT = _table("""
    i'll = i will; we'll = we will; i'm, im = i am; we're = we are; i'd = i would; we'd = we would
    i've, ive = i have; we've = we have; you're = you are; it's = it is; that's = that is; he's = he is
    she's = she is; he'll = he will; she'll = she will; they're = they are; there's = there is
    what's, whats = what is; where's = where is; how's = how is; who's = who is; name's = name is
    don't, dont = do not; doesn't, doesnt = does not; didn't, didnt = did not; won't, wont = will not
    can't, cant, cannot = can not; couldn't, couldnt = could not; shouldn't, shouldnt = should not
    wouldn't, wouldnt = would not; isn't, isnt, ain't, aint = is not; wasn't, wasnt = was not
    aren't = are not; weren't = were not; haven't, havent = have not; hasn't = has not; shan't = shall not
    hadn't = had not; mustn't = must not; gonna = going to; wanna = want to; gotta = got to
    imma, ima = i will; gimme = give me; lemme = let me; pls, plz, plse = please; thx, ty, ta = thanks
    u = you; ur = your; n = and; & = and; + = and; til, till, untill = until; cos, coz, cuz, bc = because
    wk = week; wks = weeks; rn = now; em = them; rumor = rumour; rumors = rumours
    after that, after which, followed by, and then = then; as well as = and; so that = so
    as long as, so long as, in case, provided that = if; as soon as = when; in order to = to
    each other = them; no one = nobody; thank you, many thanks = thanks; before that, beforehand = but first
""")

FILLERS = set_of("""the my our that those these this his her some just please straight right myself ourselves
    softly quietly boldly bravely slowly quickly gently damn damned bloody blasted wretched ducking stupid""")
"""Passed over within a phrasing."""
PRONOUNS = set_of("""i me you your we us he she him her it its they them their
    is are was were am be been what which who how why soon later not""")
REASONS = set_of("because since")
JOINERS = REASONS | set_of("and then but so plus or before after")
CONDITIONS = set_of("""if unless when whenever until once while whilst provided providing assuming depending
    except otherwise else without though although instead rather""")
BREAKS = JOINERS | CONDITIONS - {"instead", "rather"} | {"as"}
"""A clause may end before one of these."""
NO_SLIPS = PRONOUNS | BREAKS | set_of("gave drank drunk got wore worn fought sold read real test but best")
"""Real words that are one letter from a verb, and that would not be typed for it."""

NO_MESSAGE = set_of("except but apart nothing")
"""After "tell everyone" or "tell Bob", these say what not to tell, or whom."""
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

VOCABULARY: Vocabulary = {
    # What may stand round an order and change nothing.
    "lead": "{opener}* [{subject} {adverb}* {intent}* | {bidding} {adverb}* {intent}*]",
    "opener": """
        ok | okay | k | right | righto | alright | well | oh | ah | hmm | yes | yeah | yep | sure | fine | ps
        anyway | hi | hey | hello | yo | ugh | lol | sorry | guys | folks | ref | gm | also | ill | quick
        {adverb} | {now} | [my|our] (order|plan|move) [for {now}] [is|are] [to] | for now | from now on
        in the meantime | meanwhile | in that case | (when|once) [i am|we are] (there|in town|done)
        while [i am|we are] (there|here|in town|at it) | on the way | as (always|usual)
        <- (in|at) town
        why not | i am afraid | you know what | nah | at (dawn|first light) | go on then | mate | mwahaha
        ? <- maybe | perhaps | possibly | should (i|we) | shall (i|we) | (can|could|may) (i|we)
    """,
    "adverb": """
        please | kindly | just | now | first | firstly | next | then | finally | lastly | afterwards | also
        really | definitely | simply | probably | still | all | both | quickly | immediately | gladly
        happily | hereby | formally | politely | respectfully | proudly | always | better | go ahead and
    """,
    "now": "this (week|turn|time|round|go) | today | (turn|week) {number}",
    "subject": """
        [i (think|guess|reckon|suppose) [that]] (i|we|{me}|my (fighter|character|guy)|the party)
        [i] (think|guess|reckon|suppose) (i|we) | (have|make|let|send|get) ({me}|her|him)
        ~ <- she | he
    """,
    "bidding": """
        lets [us] | let (us|me) | [it is] time to | (want|need|going|got|have|ready|off) to | (would|i would)
        will | (can|could|would) you [please] [have (her|him|me|{me})] | (must|better|best) | do | go [and]
        think i will | try (to|and) | (remember|do not forget) to
    """,
    "intent": """
        (will|shall|am|are|is|be|must|had better|do|can|(would|should) (like|love) to) {adverb}*
        (want|need|have|plan|intend|going|got|mean|choose|decide|wish|like|ready|off) to {adverb}*
        (have decided to|try to|try and|start|begin|go and|go) {adverb}*
        ? <- (might|may|could|should|ought to) {adverb}*
    """,
    "trail": """
        {afterthought}*
    """,
    "afterthought": """
        please | thanks | cheers | now | first | next | again | too | also | as well | then | {now} | lol
        for (now|me|us|{now}|a (bit|while|change)|once|good measure|safety|luck) | i (think|guess|reckon)
        asap | quickly | at once | (right|straight) away | afterwards | instead [of {single}] | guys | folks
        mate | ref | while (i am|we are) (there|here|at it|in town)
        if (possible|poss|(i|we|you) (can|may)|that is (ok|okay)) | if you (please|would|do not mind) | x | xx
        haha | ok | obviously | of course | for sure | already | to be safe | to be on the safe side | just if
        from now on | as (usual|always|planned) | it is | from (here|this day) (on|forth) | there
        with (money|proceeds) | fr | tbh | btw | i suppose | this once
        ? <- maybe | perhaps
    """,
    "padding": """
        {opener}* {afterthought}* | {greeting} [it is {me}]
        (thanks|cheers) [all|everyone|so much|a lot|{name}]
        sorry [all|everyone|guys|folks] [[that] (i am|this is|these are|it is) late] | that is (all|it)
        (sounds|looks) (fun|good|great) | count me in | i am in | great | cool | nice | brilliant
        wish me luck | (thanks|cheers) for [last] (report|turn|update|mail|email|game) [{addressed}] | done
        it is {me} | sent from my {name} | sent from my (iphone|ipad|phone) | (happy new year|merry christmas)
        thanks for (running|hosting|organising) [this|it|game] | here (goes|we go|are my orders) | onward
        onwards | lets go | lets do (this|it)
    """,
    "greeting": """
        (hi|hey|hello|hiya|dear|greetings|[good] (morning|afternoon|evening)) [{name}|{addressed}]
    """,
    "addressed": """
        all | everyone | everybody | there | again | guys | folks | team | ref | referee | gm | mate
    """,
    # What makes the orders beside it doubtful, if it stands in words that are not understood.
    "condition": " | ".join(sorted(CONDITIONS)) + " | only | maybe | perhaps | either",
    "negation": "not | never | no | neither | nor | nobody | stop | refuse | forget",
    "hearsay": """
        say | said | told | tell | suggest | suggested | advice | advised | wish | hope | hoped | wonder
        wondered | thought | thinking | imagine | dream | idea | tempted | planned | meant | typed | wrote
        sent | asked | ask | think | reckon | (was|were) going | (should|could|would) have | used to | means
        last (week|turn|time) (i|we) | (you|he|she|they) (should|could|can|must|will|might|need|want)
    """,
    "dangling": "not | never | to | is | was | were | are | like | example | eg",
    "other_time": """
        [maybe|perhaps] ((next|last|another|some other) (week|turn|time|month)|later [on]|one day|some day)
        someday | eventually | tomorrow | yesterday | normally | usually
    """,
    "retraction": """
        [oh|ah|hmm] [wait|actually|sorry] (no|nah|nope) [wait|actually|sorry|do not]
        [actually] (scratch|scrap|forget|ignore|strike|belay) (that|it|this) | never mind | nevermind | jk
        [just|only] (kidding|joking) | (on second thought|changed my mind) | actually | not | as if | or not
        make (it|that) {number} | [sorry] i (mean|meant) | better (yet|still) | hang on {end} | oops | no no
    """,
    "second_thought": "{retraction} | [but] only (if|when) | unless (i|we|she|he|they|it|{hearer})",
    "weighing": "option | choice | decide | between | possibility | maybe",
    "proviso": "keep | only | but | unless | provided | except | otherwise | or | not | if (i|we|my|it|not)",
    "asking": """
        (what|which|who|why|where|how|when) (is|are|was|do|does|did|can|could|should|would|will|if|happens)
        (do|does|did|is|are|was|am|would|will|should|can|could) (i|we|it|he|she|they|anyone|there|{hearer})
    """,
    # Numbers.
    "count": """
        {number}     <- [x|another] {number} [x|more|extra|new|of]*
        {number*100} <- {number} hundred
        1   <- (a|an|another) [new|extra|spare|fresh|single]
        2   <- [a|another] (couple|pair) [of|more] | both [of]
        3   <- a few [more]
        6   <- half a dozen
        12  <- a dozen
        100 <- a hundred
    """,
    "days": """
        {count}   <- [for] [next|another|about|only] {count} [more|full|whole] (day|d|night)
        2         <- [for] too days
        {number}  <- for (other|remaining|last) {number}
        {count*7} <- [for] {count} week
        1         <- for [the] day | overnight
    """,
    "all_turn": "[for] (all|the|[the] (whole|entire|full|rest of)) (week|turn) | [for] (the rest|remainder)",
    "ordinal": """
        1 <- first | 1 st | top
        2 <- second | 2 nd
        3 <- third | 3 rd
        4 <- fourth | 4 th
        5 <- fifth | 5 th
        6 <- sixth | 6 th
    """,
    "button": "option | number | choice | button | suggestion",
    "choosing": """
        take | pick | choose | do | have | try | go (with|for) | vote [for] | mean | meant | want | like
    """,
    # The host knows these better.
    "me": lambda view: (),
    "hearer": lambda view: (),
    "nameless": lambda view: (),
    "last_plan": lambda view: (),
    "unready": lambda view: (),
    "last_time": "last (week|turn|time) | before | previous (week|turn) | usual",
}

PHRASINGS = """
    {last_plan}  <- [do|more of] [the] same [(thing|order|plan)] (again|as {last_time}) [again]
                 <- (repeat|redo|reuse) [(last|previous) [week|turn|time]] (order|plan) [from {last_time}]
                 <- repeat {last_time} | do (it|that) again
                 <- do what (i|we) did {last_time} | rinse and repeat
                 <- (keep|carry on) (doing (what i am doing|same [thing])|as before)
    ~{last_plan} <- [do|more of] [the] same [thing|order|plan] | ditto | as (before|last (week|turn|time))
"""
"""Those that belong to no one order."""
