"""Reading .po files, however they were saved and whatever is wrong in them."""

import codecs
from random import Random

import pytest

from pegbox.language import catalogue, locales

HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset={charset}\\n"\n\n'
WORDS = {
    "fr": "Cœur d\u2019été",
    "el": "Υπόδειξη",
    "pl": "Podpowiedź żółć",
    "tr": "İpuçlar ğ",
    "uk": "Підказка",
}
PEGS = 'msgid "{count} peg"\nmsgid_plural "{count} pegs"\n'


@pytest.fixture
def read(tmp_path):
    def read(content, code="fr"):
        path = tmp_path / f"{code}.po"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return catalogue.read(path, code)

    return read


def hint(code, charset="UTF-8"):
    return HEADER.format(charset=charset) + f'msgid "Hint"\nmsgstr "{WORDS[code]}"\n'


def forms(*texts):
    return "".join(f'msgstr[{index}] "{text}"\n' for index, text in enumerate(texts))


@pytest.mark.parametrize("code", WORDS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "big-endian", "ANSI"])
def test_notepads_ways_of_saving_read_alike(read, code, line_end, encoding):
    text = hint(code).replace("\n", line_end)
    ansi = {"fr": "cp1252", "el": "cp1253", "pl": "cp1250", "tr": "cp1254", "uk": "cp1251"}[code]
    if encoding == "big-endian":
        found = read(codecs.BOM_UTF16_BE + text.encode("utf-16-be"), code)
    else:
        found = read(text.encode(ansi if encoding == "ANSI" else encoding), code)
    assert (found.find("Hint", None, 1), found.problems) == (WORDS[code], [])


@pytest.mark.parametrize(("code", "charset"), [("pl", "ISO-8859-2"), ("el", "ISO-8859-7"), ("uk", "KOI8-U")])
def test_the_headers_charset_is_believed_unless_the_file_is_utf_8(read, code, charset):
    for encoding in (charset, "utf-8"):
        assert read(hint(code, charset).encode(encoding), code).find("Hint", None, 1) == WORDS[code]


def test_a_charset_that_python_does_not_know_gives_way_to_the_code_page(read):
    assert read(hint("pl", "windows1250").encode("cp1250"), "pl").find("Hint", None, 1) == WORDS["pl"]


def test_an_encoding_that_cannot_be_known_is_named_as_the_cause(read):
    [problem] = read(hint("el").encode("cp1253"), "xx").problems
    assert "xx.po is not UTF-8" in problem


@pytest.mark.parametrize(
    "line",
    ['msgstr "open', "msgstr bare", 'msgstr "a "b" c"', "msgstr “curly”", 'msgid "Twice"', 'msgtsr "a"'],
)
def test_a_broken_file_names_its_line(read, line):
    found = read(f'msgid "Hint"\nmsgstr "Indice"\n\nmsgid "Menu"\n{line}\n')
    assert (found.texts, len(found.problems)) == ({}, 1)
    assert "fr.po, line 5:" in found.problems[0]


def test_comments_and_old_entries_cost_no_translation(read):
    found = read(
        '#mine\n#, fuzzy\n#~ msgid "Old"\n#~ msgstr ""\n#~ "Vieux"\n\n'
        'msgid ""\n"Hi"\n"nt"\nmsgstr "In"\n  "dice \\"1\\"\\n"\n# the end'
    )
    assert (found.texts, found.problems) == ({("Hint", None): ('Indice "1"\n',)}, [])


def test_a_fuzzy_entry_is_named_and_not_used(read):
    found = read("#, fuzzy\n" + HEADER.format(charset="UTF-8") + '#, fuzzy\nmsgid "Hint"\nmsgstr "Indice"\n')
    [problem] = found.problems
    assert not found.texts
    assert "line 8: the translation of 'Hint' is marked fuzzy" in problem


def test_the_later_of_two_translations_wins_and_is_named(read):
    found = read('msgid "Hint"\nmsgstr "Indice"\n\nmsgid "Hint"\nmsgstr "Aide"\n')
    assert found.find("Hint", None, 1) == "Aide"
    assert "line 5" in found.problems[0]


@pytest.mark.parametrize(
    ("english", "translation"),
    [
        *(
            ("Jump to {square}.", wrong)
            for wrong in (
                *(
                    "Va.",
                    "{case}",
                    "{Square}",
                    "{square} {n}",
                    "{}",
                    "{0}",
                    "{square",
                    "square}",
                    "{square!r}",
                ),
                *("{square.__class__}", "{square[0]}", "{square:>999999999}", "{square:{square}}"),
            )
        ),
        ("Hint", "{hint}"),
        ("{} of {}", "{} {} {}"),
        ("{} of {}", "{}"),
        ("%d left", "%999999999d"),
        ("%d left", "%d 100%"),
        ("%s has %d", "%d %s"),
    ],
)
def test_wrong_fields_cost_only_their_own_text(read, english, translation):
    found = read(f'msgid "Menu"\nmsgstr "Carte"\n\n#. why\nmsgid "{english}"\nmsgstr "{translation}"\n')
    [problem] = found.problems
    assert list(found.texts) == [("Menu", None)]
    assert "fr.po, line 6: the translation of" in problem


@pytest.mark.parametrize(
    ("english", "translation"),
    [
        ("{a} of {b:.1f}", "{b:.1f} {a} {a} {{"),
        ("50% sure", "à 50 %"),
        ("Press {", "{ !"),
        ("%(n)d", "%(n)d %%"),
    ],
)
def test_right_fields_may_move(read, english, translation):
    assert read(f'msgid "{english}"\nmsgstr "{translation}"\n').find(english, None, 1) == translation


def test_a_file_with_no_rule_counts_as_its_language_does(read):
    found = read(PEGS + forms("jeden", "{count} b", "{count} c"), "pl")
    words = [found.find("{count} peg", "{count} pegs", n)[-1] for n in (0, 1, 2, 5, 12, 22, 112)]
    assert "".join(words) == "cnbccbc"


@pytest.mark.parametrize(
    "given", [("один", "{count}", "{count}"), ("{count}",) * 2, ("{count}", "", "{count}")]
)
def test_a_plural_needs_every_form_and_21_needs_its_number(read, given):
    found = read(PEGS + forms(*given), "uk")
    assert not found.texts
    assert "uk.po, line 3" in found.problems[0]


@pytest.mark.parametrize(
    "rule",
    [
        *("", "nplurals=INTEGER; plural=EXPRESSION;", "nplurals=2; plural=n;", "nplurals=2; plural=1/n;"),
        *("nplurals=2; plural=exit();", "nplurals=2; plural=" + "(" * 300 + "n" + ")" * 300),
    ],
    ids=lambda rule: rule[:30],
)
def test_a_bad_rule_is_named_and_the_usual_one_used(read, rule):
    found = read(
        f'msgid ""\nmsgstr ""\n"Plural-Forms: {rule}\\n"\n\n' + PEGS + forms("a {count}", "b {count}")
    )
    assert "line 3: Plural-Forms" in found.problems[0]
    assert [found.find("{count} peg", "{count} pegs", n)[0] for n in (0, 1, 2)] == ["a", "a", "b"]


def test_every_known_language_has_a_rule_that_uses_all_its_forms():
    for facts in locales.KNOWN.values():
        assert all(catalogue.plurals_of(facts.plural_forms).counts), facts.name


def test_a_huge_file_and_a_folder_are_refused(read, tmp_path):
    assert "over 2 MB" in read(b"#" * 2_000_001).problems[0]
    assert "is a folder" in catalogue.read(tmp_path, "fr").problems[0]


def test_no_damage_raises_or_lets_through_a_text_that_cannot_be_formatted(read):
    header = 'msgid ""\nmsgstr ""\n"Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
    whole = (header + PEGS + forms("{count} é", "{count} és") + '#, x\nmsgid "{a}"\nmsgstr "{a}!"\n').encode()
    rng, used = Random(17), 0
    for _ in range(500):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.randint(0, 3)] = rng.choices(b'{}"\\\n#~|,.[]:0n%\xff\0 ', k=rng.randint(0, 2))
        found = read(bytes(data))
        for text in (found.find("{count} peg", "{count} pegs", 2), found.find("{a}", None, 1)):
            used += text is not None and "@" in text.format(count="@", a="@")
    assert used > 100
