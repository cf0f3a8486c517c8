"""The slow tier: lemmas, segments and analogies on the real English and Russian vectors."""

import numpy as np
import pandas as pd
import pytest
import yaml
from project import ROOT

import affixvec
from affixvec.evaluation import lemmas, segments
from affixvec.formats.lists import read_segmentations
from affixvec.formats.treebanks import read_treebank
from affixvec.runner.downloads import locate
from affixvec.settings import resolve

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::affixvec.InputWarning")]

# Per example: the words asked for, each with its answer.
FIRST_QUESTIONS = {
    "man woman": "king:queen boy:girl uncle:aunt brother:sister father:mother son:daughter "
    "prince:princess husband:wife he:she nephew:niece grandfather:grandmother",
    "dog dogs": "mouse:mice foot:feet tooth:teeth child:children man:men woman:women goose:geese "
    "knife:knives leaf:leaves wolf:wolves wife:wives",
    "walk walked": "put:put set:set let:let hurt:hurt cut:cut hit:hit shut:shut split:split "
    "spread:spread read:read",
    "cat cats": "blitch:blitches zorby:zorbies crox:croxes glash:glashes frass:frasses wug:wugs "
    "snerch:snerches plinty:plinties dax:daxes florp:florps",
    "jump jumped": "wug:wugged blip:blipped zorb:zorbed glake:glaked snorry:snorried plim:plimmed "
    "frap:frapped drell:drelled vab:vabbed quoke:quoked",
    "walked walk": "bed:bed need:need red:red seed:seed speed:speed shed:shed feed:feed "
    "hundred:hundred sacred:sacred breed:breed",
    "cats cat": "bus:bus glass:glass boss:boss virus:virus campus:campus gas:gas lens:lens "
    "status:status chaos:chaos canvas:canvas",
    "car cars": "CEO:CEOs DVD:DVDs NGO:NGOs CPU:CPUs SUV:SUVs ATM:ATMs API:APIs UFO:UFOs "
    "Viking:Vikings Italian:Italians",
    "Paris France": "Rome:Italy Berlin:Germany Madrid:Spain Tokyo:Japan Moscow:Russia "
    "Athens:Greece Cairo:Egypt Warsaw:Poland Oslo:Norway Beijing:China",
}


def fitted(name, language, *overlays):
    layers = [yaml.safe_load((ROOT / f"configs/{o}.yaml").read_text("utf-8")) for o in overlays]
    vectors = affixvec.read_vectors(locate(resolve(*layers)["embeddings"][name]))
    return affixvec.fit(vectors, language)


@pytest.fixture(scope="module")
def english():
    return fitted("glove", "en")


def levels(model, shared, code):
    """Grouping F1, the accuracy of analogies, and that of the answers given as 90% sure."""
    treebank = pd.concat(map(read_treebank, shared.glob(f"treebanks/{code}_*")))
    questions = affixvec.read_analogies(shared / f"inflection/{code}.questions")
    found = model.ranker.solve(questions)
    pairs = zip(found["answer"].fillna(""), questions["answers"], strict=True)
    right = np.array([answer.lower() in map(str.lower, answers) for answer, answers in pairs])
    f1 = lemmas.compare(lemmas.gold_lemmas(treebank), model.lemmas)["f1"]
    return f1, right.mean(), right[found["probability"] >= 0.9].mean()


@pytest.mark.parametrize("example", FIRST_QUESTIONS)
def test_what_a_first_user_types(english, example):
    words, answers = zip(*(x.split(":") for x in FIRST_QUESTIONS[example].split()), strict=True)
    found = english.analogies([(*example.split(), word) for word in words])
    wrong = [ours for ours, answer in zip(found, answers, strict=True) if ours != answer]
    assert len(wrong) <= 0.2 * len(words), wrong


def test_english_as_running_text_has_it(english):
    same = ["and", "for", "as", "us", "US", "IT", "they", "which", "only", "always"]
    assert english.lemmas([*same, "used", "said", "went"]) == [*same, "use", "say", "go"]
    meant = {"baaaaaaaaaaad": "bad", "happyyyyy": "happy", "wh" + "a" * 25 + "t": "what"}
    meant |= {"doctor's": "doctor", "haven't": "have", "dexamethazone": "dexamethasone"}
    assert {token: english.similar(token, 1)[0][0] for token in meant} == meant
    new, *junk = english.explain_all(["finfluencer", "ha" * 20, "asdfghjklqwe"])
    assert all(told.confidence < 0.2 < new.confidence for told in junk)


def test_english_keeps_its_levels(english, shared):
    grouping, analogies, sure = levels(english, shared, "en")
    assert grouping >= 0.85 and analogies >= 0.95 and sure >= 0.9
    segmented = read_segmentations(shared / "segmentation/eng.word.dev.tsv")
    assert segments.compare(segmented, english.segments)["f1"] >= 0.675


def test_russian_keeps_its_levels(shared):
    grouping, analogies, sure = levels(fitted("ru", "ru", "russian"), shared, "ru")
    assert grouping >= 0.89 and analogies >= 0.81 and sure >= 0.9
