"""The catalogues that come with Pegbox. `make texts` brings them up to date."""

import pytest

from pegbox import language
from pegbox.language import catalogue, locales
from pegbox.ui.kit import lettering
from tests.language import shipped


def catalogues(code):
    return {folder: catalogue.read(folder / f"{code}.po", code) for folder in shipped.texts()}


def test_these_are_the_languages(tmp_path):
    assert list(language.offered([], tmp_path)) == ["en", *shipped.CODES]


@pytest.mark.parametrize("code", shipped.CODES)
def test_every_marked_text_is_translated_and_no_other(code):
    for folder, found in catalogues(code).items():
        assert found.problems == []
        assert set(found.texts) == {(text.english, text.plural) for text in shipped.texts()[folder]}, folder
        assert found.plurals.rule == locales.facts(code).plural_forms
        assert "model-translated" in (folder / f"{code}.po").read_text(encoding="utf-8")


@pytest.mark.parametrize("code", shipped.CODES)
def test_a_text_has_one_translation_and_no_letter_of_it_is_a_box(code):
    seen = {}
    for found in catalogues(code).values():
        for key, forms in found.texts.items():
            assert seen.setdefault(key, forms) == forms
    assert seen
    assert [form for forms in seen.values() for form in forms if lettering.missing(form)] == []


def test_no_text_is_both_a_plain_one_and_the_singular_of_another():
    """To gettext's tools these would be one entry given twice."""
    keys = {(text.english, text.plural) for texts in shipped.texts().values() for text in texts}
    singulars = [english for english, _plural in keys]
    assert {english for english in singulars if singulars.count(english) > 1} == set()
