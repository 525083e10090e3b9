"""K-Means on header embeddings. The word vectors come from the training headers, so nothing is downloaded."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from insightrank.errors import require
from insightrank.parse.words import words

DIMENSION = 32
MAX_WORDS = 4000


@dataclass(frozen=True)
class HeaderClusters:
    words: list[str]
    vectors: NDArray[np.float32]  # [words, dimension]
    centres: NDArray[np.float32]  # [clusters, dimension]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.words)}

    def embed(self, headers: list[str]) -> NDArray[np.float32]:
        """The sum of each header's word vectors, at unit length."""
        known = [[self._places[word] for word in words(header) if word in self._places] for header in headers]
        sums = np.zeros((len(headers), self.vectors.shape[1]), dtype=np.float32)
        owners = np.repeat(np.arange(len(headers)), [len(places) for places in known])
        np.add.at(sums, owners, self.vectors[[place for places in known for place in places]])
        return sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-9)

    def assign(self, headers: pa.ChunkedArray) -> NDArray[np.int64]:
        """Each header's nearest centre."""
        encoded = headers.combine_chunks().dictionary_encode()
        closeness = self.embed(encoded.dictionary.to_pylist()) @ self.centres.T - (self.centres**2).sum(1) / 2
        return closeness.argmax(axis=1)[encoded.indices.to_numpy()]


def fit_clusters(headers: list[str], clusters: int, seed: int) -> HeaderClusters:
    """Cluster distinct `headers`. Word vectors are their latent semantic analysis: TF-IDF, then an SVD."""
    from sklearn.cluster import KMeans
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.utils.extmath import randomized_svd

    counts = Counter(word for header in headers for word in words(header))
    require(
        bool(counts) and len(headers) >= clusters,
        f"significance.clusters is {clusters}, but training has only {len(headers)} distinct headers",
    )
    vocabulary = [word for word, _ in counts.most_common(MAX_WORDS)]
    weighting = TfidfVectorizer(analyzer=words, vocabulary=vocabulary)
    _, _, components = randomized_svd(weighting.fit_transform(headers), DIMENSION, random_state=seed)
    vectors = np.ascontiguousarray(components.T * weighting.idf_[:, None], dtype=np.float32)
    embeddings = HeaderClusters(vocabulary, vectors, vectors[:0]).embed(headers)
    centres = KMeans(clusters, n_init=1, random_state=seed).fit(embeddings).cluster_centers_
    return HeaderClusters(vocabulary, vectors, centres.astype(np.float32))
