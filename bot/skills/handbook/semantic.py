"""Search by meaning, with a sentence-embedding model on onnxruntime. Importing this needs the `embeddings` extra."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, combinations, groupby
from operator import attrgetter
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from bot.skills.handbook import cache
from bot.skills.handbook.keywords import english_words, is_chinese, stem
from bot.skills.handbook.passages import Passage

Vector = NDArray[np.float32]

TOKENIZER = "tokenizer.json"
WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
MAX_TOKENS = 256
MAX_VECTORS = 40_000  # for one file, whose other passages are left to keywords: each takes 5 kB at the peak

# Models differ in how similar they find unrelated texts. That is measured on these sentences, and taken as zero.
UNRELATED = ("The river froze in January.", "Which chord comes next?", "Boil the lentils.", "A prime has two divisors.")
BASELINE_SHARE = 0.5  # how much of a question's mean similarity to the handbook is subtracted
BASELINE_PADDING = 10  # zeros added to that mean, as a small handbook's own mean says little


class Encoder:
    def __init__(self, model: str | Path) -> None:
        tokenizer, weights = _in_folder(model) if isinstance(model, Path) else _from_hub(model)
        self.version = f"{weights.resolve()} {weights.stat().st_mtime_ns}"
        self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # leave the other cores to answers and Slack's acks
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])
        self._inputs = [wanted.name for wanted in self._session.get_inputs()]
        # A model without Chinese in its vocabulary gives any two Chinese texts the same tokens.
        self.reads_chinese = self._tokens("薪資") != self._tokens("假單") and self._tokens("薪") != self._tokens("餐")

    def encode(self, text: str) -> Vector:
        """Return the text's unit vector. Texts are not batched, as a quantised model's result depends on the batch."""
        tokens = self._tokens(text)
        ids = np.array([tokens[:-1][: MAX_TOKENS - 1] + tokens[-1:]], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, {name: given[name] for name in self._inputs})[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), dtype=np.float32)

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, padding=None, truncation=None).ids)


def _in_folder(folder: Path) -> tuple[Path, Path]:
    """Return the paths of the tokenizer and the weights in a model's folder."""
    for name in WEIGHTS:
        if (folder / name).is_file() and (folder / TOKENIZER).is_file():
            return folder / TOKENIZER, folder / name
    raise FileNotFoundError(f"it needs {TOKENIZER} and onnx/model.onnx")


def _from_hub(name: str) -> tuple[Path, Path]:
    """Return the paths of the tokenizer and the weights, asking Hugging Face only if they are not cached."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import RemoteEntryNotFoundError

    if isinstance(known := try_to_load_from_cache(name, TOKENIZER), str):
        with suppress(FileNotFoundError):
            return _in_folder(Path(known).parent)
    folder = Path(hf_hub_download(name, TOKENIZER)).parent
    for weights in WEIGHTS:
        with suppress(RemoteEntryNotFoundError):
            return folder / TOKENIZER, Path(hf_hub_download(name, weights))
    raise FileNotFoundError("it has no ONNX weights")


class SemanticIndex:
    """The embeddings of each passage, and of its sentences and words."""

    def __init__(self, encoder: Encoder, passages: Sequence[Passage], handbook: Path) -> None:
        self._encoder = encoder
        embedded = list(self._texts(passages))
        words = [_words(texts[0]) if texts else [] for texts in embedded]
        file = cache.cache_file(handbook, f"vectors-{cache.fingerprint(encoder.version)}.npy")
        vectors = _vectors(encoder, [*UNRELATED, *chain(*embedded, *words)], file)
        self._zero = float(np.mean([vectors[one] @ vectors[other] for one, other in combinations(UNRELATED, 2)]))
        self._passages = [np.array([vectors[text] for text in texts]) for texts in embedded]
        rows = {word: row for row, word in enumerate(dict.fromkeys(chain(*words)))}
        self._vocabulary = np.array([vectors[word] for word in rows])
        self._word_rows = [[rows[word] for word in held] for held in words]

    def _texts(self, passages: Sequence[Passage]) -> Iterator[list[str]]:
        """Yield each passage's texts to embed: none if the model cannot read it, or its file has used its share."""
        for _, in_one_file in groupby(passages, key=attrgetter("file")):
            taken: set[str] = set()
            for passage in in_one_file:
                texts = _texts_to_embed(passage) if len(taken) < MAX_VECTORS and self.can_read(passage.prose) else []
                taken.update(texts, *map(_words, texts[:1]))
                yield texts

    def can_read(self, text: str) -> bool:
        return self._encoder.reads_chinese or not is_chinese(text)

    def similarity(self, query: str) -> list[float | None]:
        """Return a score up to 1 for each passage, or None where the model cannot read it or the question.

        The score is the mean for the whole passage and its closest sentence. Part of the question's mean similarity to
        all passages is subtracted, because anything about work is somewhat like every page of a handbook.
        """
        if not self.can_read(query):
            return [None] * len(self._passages)
        asked = self._encoder.encode(query)
        cosines = [self._cosine(embedded, asked) if len(embedded) else None for embedded in self._passages]
        whole_texts = [float(embedded[0]) for embedded in cosines if embedded is not None]
        discount = BASELINE_SHARE * sum(whole_texts) / (len(whole_texts) + BASELINE_PADDING)
        return [
            None if embedded is None else float(embedded[0] + embedded.max()) / 2 - discount for embedded in cosines
        ]

    def coverage(self, query: str, shares: Mapping[str, float]) -> list[float]:
        """Return scores like `KeywordIndex.coverage`, matching each word by the passage's most similar word."""
        covered = np.zeros(len(self._passages))
        if self.can_read(query) and len(self._vocabulary):
            for term, word in {stem(word): word for word in _words(query)}.items():
                cosines = self._cosine(self._vocabulary, self._encoder.encode(word))
                covered += [shares[term] * cosines[rows].max(initial=0) for rows in self._word_rows]
        return [float(share) for share in covered]

    def _cosine(self, vectors: NDArray[np.float32], asked: Vector) -> Vector:
        return np.asarray((vectors @ asked - self._zero) / (1 - self._zero))


def _words(text: str) -> list[str]:
    """Return the words to embed. Numbers and codes are left to keywords, as a similar number is a wrong one."""
    return [word for word in dict.fromkeys(english_words(text)) if word.isalpha()]


def _texts_to_embed(passage: Passage) -> list[str]:
    """Return the whole passage and then each of its sentences, each prefixed with its topic."""
    return [f"{passage.topic}: {' '.join(text.split())}" for text in (passage.prose, *passage.sentences)]


def _vectors(encoder: Encoder, texts: Sequence[str], file: Path) -> dict[str, Vector]:
    """Return each text's vector, embedding only those that the cache file lacks. Rewrite the file to match."""
    try:
        known = {row["key"].decode(): row["vector"] for row in np.load(file)}
    except (OSError, ValueError, EOFError):
        known = {}
    keys = {cache.fingerprint(text): text for text in texts}
    current = {key: known[key] if key in known else encoder.encode(text) for key, text in keys.items()}
    if current.keys() != known.keys():
        width, content = len(next(iter(current.values()))), io.BytesIO()
        np.save(content, np.array(list(current.items()), dtype=[("key", "S32"), ("vector", "f4", width)]))
        cache.store(file, content.getvalue())
    return {text: current[key] for key, text in keys.items()}
