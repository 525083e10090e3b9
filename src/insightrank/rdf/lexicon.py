"""What English header words say about a column. The model learns how far to trust it."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Kinds of thing: the words that name one, and the words that describe one.
THINGS = {
    "person": (
        _words(
            "name player athlete driver rider person candidate incumbent member senator representative "
            "judge manager coach employee customer student author artist actor winner champion "
            "contestant president leader owner patient successor vacator swimmer wrestler performer "
            "nominee officer"
        ),
        _words(
            "age born birth birthday birthplace died death nationality hometown height weight party elected "
            "position pos school college gender sex occupation background residence email phone salary hired "
            "country nat caps"
        ),
    ),
    "venue": (
        _words("stadium arena venue ground ballpark circuit track building airport station hall theatre"),
        _words("capacity opened built surface seats floors address iata icao"),
    ),
    "work": (
        _words(
            "title journal film movie album song single book show episode series work production game program"
        ),
        _words(
            "directed director written writer writers author aired air airdate released release label genre "
            "role length viewers publisher producer chart peak language isbn code format notes"
        ),
    ),
    "place": (
        _words(
            "country nation state province county city town township municipality village region district "
            "settlement territory island location parish"
        ),
        _words(
            "population pop area density capital latitude longitude elevation gdp currency continent census"
        ),
    ),
    "group": (
        _words("team club company institution school university organization party supplier airline bank"),
        _words(
            "founded established joined nickname mascot headquarters enrollment industry played won lost "
            "drawn wins losses coach captain manager stadium seats votes revenue employees"
        ),
    ),
    "event": (
        _words("game match race prix tournament competition championship event week round award order"),
        _words("date opponent opponents result score attendance venue winner winning surface record pole"),
    ),
    "product": (
        _words("product model item engine ship vehicle aircraft device class species"),
        _words("price power torque fuel displacement manufacturer builder launched brand category sku speed"),
    ),
}

ROLES = {
    "name": _words("name title"),
    "counter": _words("# no nr number rank rk pos place pick rd id index"),
    "code": _words("code abbreviation abbr symbol iso iata icao ticker isbn"),
    "time": _words("year season date years period month"),
    "remark": _words(
        "notes note comments remarks description ref reference source report details link image"
    ),
    "share": _words("% pct percent percentage avg average per change rate share"),
}
