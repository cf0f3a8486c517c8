"""The command line. Each command is a thin call into the library, imported only when it runs."""

import argparse
import gc
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import affixvec
from affixvec.errors import InputError, labelled, speak_utf8
from affixvec.formats.files import read_stream


def run(arguments: list[str]) -> None:
    from affixvec.settings import PIPELINE

    command = [sys.executable, "-m", "snakemake", "--snakefile", str(PIPELINE / "Snakefile")]
    if not any(
        argument.startswith(("--cores", "-c", "--jobs", "-j", "--profile"))
        for argument in arguments
    ):
        command += ["--cores", "all"]
    if "--verbose" in arguments:
        arguments.remove("--verbose")  # a second one reaches Snakemake, for its debug log
    elif not any(argument.startswith("--logger") for argument in arguments):
        command += ["--logger=affixvec"]
    os.execve(sys.executable, [*command, *arguments], os.environ | {"PYTHONUTF8": "1"})


def init(args: argparse.Namespace) -> None:
    from affixvec.settings import PIPELINE

    shipped = {path.stem: path for path in sorted(PIPELINE.glob("configs/*.yaml"))}
    shipped["slurm"] = PIPELINE / "profiles/slurm/config.yaml"
    if args.overlay and args.overlay not in shipped:
        raise InputError(f"there is no overlay {args.overlay!r}; choose from {', '.join(shipped)}")
    source = shipped.get(args.overlay, PIPELINE / "config.yaml")
    target = Path("profiles/slurm" if args.overlay == "slurm" else "", source.name)
    if target.exists():
        raise InputError("exists already, and is left as it is", target)
    target.parent.mkdir(parents=True, exist_ok=True)
    source.copy(target)
    option = f"--profile {target.parent}" if target.parent.name else f"--configfile {target}"
    use = f"add {option} to" if args.overlay else "it is read by"
    print(f"Wrote {target}. Edit it; {use} `affixvec run`.")


def install_gensim(args: argparse.Namespace) -> None:
    from affixvec.runner.gensim_build import install

    print(install())


def fit(args: argparse.Namespace) -> None:
    from affixvec.formats.files import is_floret
    from affixvec.formats.saved import check_replaceable
    from affixvec.runner.downloads import read_options

    check_replaceable(args.output)
    counts = (
        affixvec.read_counts(
            args.counts, encoding=args.counts_encoding, columns=args.counts_columns
        )
        if args.counts
        else None
    )
    words: dict[str, Any] = (
        {"vocabulary": counts} if is_floret(Path(args.vectors).expanduser()) else {}
    )
    options = words | read_options(vars(args))
    vectors = affixvec.read_vectors(args.vectors, language=args.language, **options)
    print(f"Fitting {len(vectors):,} words", file=sys.stderr)
    model = affixvec.fit(
        vectors, args.language, counts=counts, sorted_by_frequency=args.sorted_by_frequency
    )
    model.save(args.output)
    print(f"Wrote {args.output}: {model}")


def analogy(args: argparse.Namespace) -> None:
    model = affixvec.load(args.model)
    if args.top is None:
        answers = [answer] if (answer := model.analogy(args.a, args.b, args.c, args.method)) else []
    elif args.method != "affixvec" or args.top < 1:
        raise InputError("--top takes a number from 1, and only the method affixvec")
    else:
        answers = [f"{w}\t{p:.3f}" for w, p in model.candidates(args.a, args.b, args.c, args.top)]
    if not answers:
        raise InputError(f"{args.method} has no answer; perhaps a word has no vector")
    print(*answers, sep="\n")


def _for_each_word(
    args: argparse.Namespace, work: Callable[[list[str]], Iterable[list[str]]]
) -> None:
    """A line per word, with tabs: the word, and then its results."""
    if args.file:
        words = args.words + affixvec.read_words(
            args.file, encoding=args.encoding, columns=args.columns
        )
    elif args.words:
        words = args.words
    else:
        words = read_stream(sys.stdin.buffer, args.encoding)
    for word, results in zip(words, work(words), strict=True):
        sys.stdout.write(
            "\t".join(re.sub(r"[\t\r\n]", " ", cell) for cell in [word, *results]) + "\n"
        )


def lemmas(args: argparse.Namespace) -> None:
    model = affixvec.load(args.model)
    _for_each_word(args, lambda words: ([lemma] for lemma in model.lemmas(words)))


def forms(args: argparse.Namespace) -> None:
    model = affixvec.load(args.model)
    _for_each_word(args, lambda words: map(model.forms, words))


def segments(args: argparse.Namespace) -> None:
    _for_each_word(args, affixvec.load(args.model).segments)


def similar(args: argparse.Namespace) -> None:
    model = affixvec.load(args.model)

    def cells(word: str) -> list[str]:
        return [cell for name, c in model.similar(word, args.top) for cell in (name, f"{c:.3f}")]

    _for_each_word(args, lambda words: map(cells, words))


def explain(args: argparse.Namespace) -> None:
    print(*affixvec.load(args.model).explain_all(args.words), sep="\n")


def rules(args: argparse.Namespace) -> None:
    from affixvec.morphology.families import family_table
    from affixvec.runner.console import aligned

    model = affixvec.load(args.model)
    if args.method == "matrix":
        table = model.paper_rules[["rule", "side", "pairs", "examples"]]
    else:
        table = family_table(model.lexicon.families, model.embedding)
    shown = table.sort_values("pairs", ascending=False, kind="stable").head(
        args.top if args.top > 0 else None
    )
    print(aligned([list(table.columns), *shown.astype(str).to_numpy().tolist()]))


def expand(args: argparse.Namespace) -> None:
    from affixvec.formats.export import format_of, write_vectors
    from affixvec.formats.lists import read_words

    format_of(args.output, args.format)
    output = Path(args.output).expanduser()
    if (output.is_file() or (output.is_dir() and any(output.iterdir()))) and not args.force:
        raise InputError("exists already; pass --force to replace it", args.output)
    if any(
        Path(args.output).resolve().is_relative_to(Path(p).resolve())
        for p in (args.words, args.model)
    ):
        raise InputError("would overwrite an input", args.output)
    words, model = (
        read_words(args.words, encoding=args.encoding, columns=args.columns),
        affixvec.load(args.model),
    )
    expanded = model.expanded(words, args.reestimate_below, args.min_confidence, args.only)
    written = write_vectors(expanded, args.output, args.format, model.counts.wordlist)
    new = len(set(written).difference(model.embedding.words))
    number = f"{len(written):,}" if args.only else f"{new:,} new"
    print(f"Wrote {args.output}, with {number} word(s)")


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="affixvec",
        description="Unsupervised morphology in word vectors.",
        suggest_on_error=True,
    )
    top.add_argument("--version", action="version", version=version("affixvec"))
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    commands.add_parser(
        "run",
        help="run the workflow; arguments go to Snakemake, and --verbose shows its own output",
    )

    def command(name: str, help: str, model: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=help, description=help, suggest_on_error=True)
        sub.set_defaults(command=globals()[name.replace("-", "_")])
        if model:
            sub.add_argument("model", help="the folder of a saved model")
        return sub

    def word_list(sub: argparse.ArgumentParser, name: str, required: bool = False) -> None:
        sub.add_argument(
            "--words", dest=name, required=required, metavar="FILE", help="a word list"
        )
        sub.add_argument("--encoding", default="utf-8", help="of the word list")
        sub.add_argument("--columns", metavar="NAME", help="the name or position of its words")

    sub = command("init", "write a commented config here, to edit", model=False)
    sub.add_argument(
        "overlay", nargs="?", help="paper, german, russian, finnish, count_vs_predict, or slurm"
    )

    command("install-gensim", "build gensim, for training and for its own files", model=False)

    sub = command("fit", "fit a model to word vectors and save it", model=False)
    sub.add_argument("vectors", help="a file of vectors, or a spaCy folder")
    sub.add_argument("-o", "--output", required=True, metavar="MODEL", help="the folder to write")
    sub.add_argument("--language", help="for wordfreq's frequencies (default: inferred)")
    sub.add_argument(
        "--sorted-by-frequency",
        action="store_true",
        help="take frequencies from the order of the rows",
    )
    sub.add_argument("--counts", metavar="FILE", help="word counts, in place of wordfreq's")
    sub.add_argument("--encoding", default="utf-8", help="of the vectors")
    sub.add_argument("--counts-encoding", default="utf-8", metavar="ENCODING")
    sub.add_argument(
        "--counts-columns", "--columns", metavar="WORD,COUNT", help="their names or positions"
    )
    sub.add_argument("--vocabulary", metavar="FILE", help="the words of a bare matrix")
    sub.add_argument(
        "--strip-keys",
        nargs="?",
        const=True,
        metavar="PREFIX",
        help="read walk_VERB and /c/en/walk as walk",
    )
    sub.add_argument("--member", help="the file to read in an archive of several")
    sub.add_argument(
        "--allow-pickle", action="store_true", help="read gensim's own files, which can run code"
    )
    sub.add_argument("--ignore-header-count", action="store_true", help="accept missing rows")

    sub = command("analogy", "a is to b as c is to what?")
    for word in "abc":
        sub.add_argument(word)
    sub.add_argument("--method", default="affixvec", help="or matrix+cosmul, cosmul, cosadd, ...")

    sub.add_argument("--top", type=int, metavar="N", help="the N best, with their probabilities")

    per_word = {"lemmas": "lemma", "forms": "forms", "segments": "morphemes"}
    for name, what in (per_word | {"similar": "nearest words and their cosines"}).items():
        sub = command(name, f"write each word with its {what}, separated by tabs")
        sub.add_argument("words", nargs="*", help="default: a word per line from standard input")
        word_list(sub, "file")
    sub.add_argument("--top", type=int, default=10, metavar="N", help="default: 10")

    sub = command("explain", "say how words are built, and how far to trust their vectors")
    sub.add_argument("words", nargs="+")

    sub = command("rules", "list the families of rules, largest first and in one direction")
    sub.add_argument("--method", choices=["affixvec", "matrix"], default="affixvec")
    sub.add_argument("--top", type=int, default=40, metavar="N", help="0 for all (default: 40)")

    sub = command("expand", "write the embedding with vectors for more words")
    word_list(sub, "words", required=True)
    sub.add_argument("-o", "--output", required=True, metavar="OUT")
    sub.add_argument(
        "--format",
        choices=["text", "binary", "gensim", "spacy"],
        help="default: binary for .bin, gensim for .kv, spacy for FOLDER/, else text",
    )
    sub.add_argument(
        "--reestimate-below",
        type=float,
        default=0,
        metavar="N",
        help="also improve known words rarer than N per billion",
    )
    sub.add_argument(
        "--min-confidence", type=float, default=0, metavar="C", help="leave out less sure words"
    )
    sub.add_argument("--only", action="store_true", help="write just the words asked for")
    sub.add_argument("--force", action="store_true", help="replace OUT if it exists")
    return top


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments[:1] == ["run"]:
        run(arguments[1:])
    args, rest = (top := parser()).parse_known_args(arguments)
    if isinstance(getattr(args, "words", None), list) and not any(x.startswith("-") for x in rest):
        args.words += rest  # argparse takes no more words once an option has come between
    elif rest:
        top.error(f"unrecognized arguments: {' '.join(rest)}")
    speak_utf8()
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: print(labelled(message), file=sys.stderr)
        try:
            _decode_words(args)
            args.command(args)
        except BrokenPipeError:  # `affixvec rules MODEL | head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except (InputError, OSError, MemoryError) as error:
            print(f"Error: {str(error) or 'out of memory'}", file=sys.stderr)
            return 1
        except KeyboardInterrupt:
            print("Interrupted", file=sys.stderr)
            return 130
    return 0


def command_line() -> int:
    """A command holds millions of words, and Python's collector would only walk through them."""
    gc.set_threshold(1_000_000)
    code = main()
    gc.freeze()
    return code


def _decode_words(args: argparse.Namespace) -> None:
    """Under an ASCII locale, Python hands UTF-8 arguments over undecoded."""

    def decoded(word: str) -> str:
        try:
            return word.encode(errors="surrogateescape").decode()
        except UnicodeError:
            raise InputError(f"the word {word!r} is not valid UTF-8") from None

    for name, value in vars(args).items():
        if name in ("a", "b", "c"):
            setattr(args, name, decoded(value))
        elif isinstance(value, list):
            setattr(args, name, list(map(decoded, value)))
