import random

import pytest

from lexlint.examples import Decision, Sentence, train

NOUNS = "boat house garden letter window basket ladder kettle blanket bridge candle wagon".split()
CONLLU = """\
# text = Der Hund schläft im Haus.
# genre = fiction
1	Der	der	DET	ART	_	2	det	_	_
2	Hund	Hund	NOUN	NN	_	3	nsubj	_	_
3	schläft	schlafen	VERB	VVFIN	VerbForm=Fin	0	root	_	_
4-5	im	_	_	_	_	_	_	_	_
4	in	in	ADP	APPR	_	6	case	_	_
5	dem	der	DET	ART	_	6	det	_	_
6	Haus	Haus	NOUN	NN	_	3	obl	_	SpaceAfter=No
7	.	.	PUNCT	$.	_	3	punct	_	_

1	Ein	ein	DET	ART	_	3	det	_	_
2	altes	alt	ADJ	ADJA	Degree=Pos	3	amod	_	_
3	Haus	Haus	NOUN	NN	_	0	root	_	SpaceAfter=No
4	.	.	PUNCT	$.	_	3	punct	_	_
"""


@pytest.fixture
def write(tmp_path):
    def written(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return written


@pytest.fixture
def stop():
    """A progress callback that cancels the work."""

    def progress(stage, share):
        raise InterruptedWork

    class InterruptedWork(Exception):
        pass

    progress.error = InterruptedWork
    return progress


@pytest.fixture
def conllu(write):
    return write("parsed.conllu", CONLLU)


@pytest.fixture(scope="session")
def taste():
    """Decisions of an editor who likes the first person, which no rule knows about."""

    def decisions(count, seed=0, noise=0.0):
        rng = random.Random(seed)
        made = {}
        while len(made) < count:
            good = rng.random() < 0.4
            subject = rng.choice(["I", "We"] if good else ["People", "Workers", "Visitors"])
            verb = rng.choice(["found", "painted", "carried", "wanted", "left"])
            noun, other = rng.sample(NOUNS, 2)
            text = f"{subject} {verb} the {noun} near the {other}{', 12 in all' * (rng.random() < 0.3)}."
            made[text] = Decision(Sentence(text, noun), good != (rng.random() < noise))
        return list(made.values())

    return decisions


@pytest.fixture(scope="session")
def model(taste):
    return train(taste(120), "en")
