"""The slow tier: the report in a real browser."""

import pandas as pd
import pytest
from project import Project, program

pytestmark = pytest.mark.slow
HOSTILE = "</script><img/src=x/onerror=alert(1)>"


@pytest.fixture(scope="module")
def project(tmp_path_factory, language):
    project = Project(
        folder := tmp_path_factory.mktemp("report"),
        language,
        treebanks={"toy": "ud"},
        similarity={"rw": "rated.txt"},
        unknown_words={"hide_below": 60_000, "test_above": 100, "segmentation": "segmented.tsv"},
    )
    (stem, form), (verb, past) = language.pairs["plural"][0], language.pairs["past"][0]
    asked = (folder / "questions.txt").read_text().replace("great\t", "JJ_JJR\t")
    (folder / "questions.txt").write_text(f"{asked}past\t{verb}\t{past}\t{HOSTILE}\t{'x' * 90}\n")
    (folder / "ud").mkdir()
    rows = [f"1\t{form}\t{stem}\tNOUN" + "\t_" * 6, f"2\t{past}\t{verb}\tVERB" + "\t_" * 6]
    for split in ("dev", "test"):
        (folder / f"ud/{split}.conllu").write_text("\n".join(rows))
    (folder / "segmented.tsv").write_text(f"{past}\t{verb} @@ik\t100\n")
    (folder / "rated.txt").write_text(f"{stem} {form} 9\n{stem} {verb} 1\n{verb} {past} 8\n")
    tables = ["msr_scores", "lemmas", "segmentation", "unknown_words", "disguises", "tagging"]
    project.run("results/report.html", *(f"results/{name}.csv" for name in tables))
    return project


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program("chromium"), args=["--disable-background-networking"]
        )


@pytest.fixture
def page(browser, project):
    page, faults, asked = browser.new_page(), [], set()
    for event in ("pageerror", "dialog"):
        page.on(event, lambda fault: faults.append(fault))
    page.on("request", lambda request: asked.add(request.url.partition(":")[0]))
    page.goto((project.folder / "results/report.html").as_uri())
    yield page
    assert not faults and asked == {"file"}


def test_wrong_answers_by_method_protocol_and_category(page, project):
    answers = pd.read_parquet(project.folder / "results/msr_answers.parquet").query("not correct")
    rows, count = page.locator("#wrong-1-rows tr"), page.locator("#wrong-1-count")
    for (method, protocol), wrong in answers.groupby(["method", "protocol"]):
        page.select_option("[name=method]", method)
        page.select_option("[name=protocol]", protocol)
        assert rows.count() == len(wrong) and HOSTILE in "".join(rows.all_inner_texts())
        assert f"{method} under {protocol} gets {len(wrong)} of 73" in count.inner_text()
    wrong = answers.query("method == 'spelling' and section == 'JJ_JJR'")
    page.fill("#wrong-1 [name=search]", "Adjective")
    assert 0 < rows.count() == len(wrong)
    page.fill("#wrong-1 [name=search]", "")
    page.select_option("[name=category]", label="adjectives: base → comparative")
    page.select_option("[name=protocol]", "held_out")
    assert (
        rows.count() == len(wrong)
        and "of 12 questions wrong. It learns nothing" in count.inner_text()
    )


def test_looking_up_a_word_and_an_affix_also_after_back(page, language):
    verb, past = language.pairs["past"][20]
    page.fill("#look-up input", past.upper())
    told = page.inner_text("#word")
    assert f"Lemma: {verb}" in told and f"Segments: {verb} + ik" in told and past in told
    page.fill("#look-up input", "absent")
    assert "not among the 1,600 words" in page.inner_text("#word")
    rules = page.locator("#rules tbody tr:not([hidden]) td:first-child")
    page.fill("#look-up input", "wu-")
    assert "<null,wu>" in rules.all_inner_texts() and "<null,ik>" not in rules.all_inner_texts()
    page.fill("#look-up input", "-ik")
    shown = rules.all_inner_texts()
    assert "<null,ik>" in shown and all("ik" in rule for rule in shown)
    page.goto("about:blank")
    page.go_back()
    page.wait_for_selector("#rules tr[hidden]", state="attached")
    assert page.input_value("#look-up input") == "-ik" and rules.all_inner_texts() == shown


def test_the_page_explains_itself_and_names_what_was_used(page):
    terms = page.locator("dt").all_inner_texts()
    assert {"Covered", "Protocol", "Rule", "Pairs", "Quality"} <= set(terms)
    titles = page.locator("h2").all_inner_texts()
    assert {"Lemmas", "Segments", "Unknown words", "Disguised words", "Tagging"} <= set(titles)
    inputs, changed = page.inner_text("#inputs"), page.inner_text("#changed")
    assert "Word vectors (toy)\nvectors.bin\nsha256:" in inputs and "glove" not in inputs
    assert "rules.min_pairs: 20 (default: 50)" in changed and "min_cosine" not in changed


def test_a_phone_sees_the_figures_and_a_dark_theme_is_dark(page):
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert all(table.bounding_box()["width"] <= 390 for table in page.locator(".scores").all())
    for theme, dark in (("light", False), ("dark", True)):
        page.emulate_media(color_scheme=theme)
        style = "(s => [s.backgroundColor, s.color])(getComputedStyle(document.body))"
        ground, text = (int(colour[4:].partition(",")[0]) for colour in page.evaluate(style))
        assert (ground < 60 and text > 200) if dark else (ground > 200 and text < 60)
