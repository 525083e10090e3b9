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
# Beside a topic vector of typical length 1. Chosen on validation companies, by how much of the variance in
# the size of changes the clusters explain.
SIZE_WEIGHT = 10.0
ANCHOR = 3.0  # a constant dimension, so that scaling to unit length keeps the size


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


def fit_clusters(headers: pa.ChunkedArray, sizes: np.ndarray, clusters: int, seed: int) -> HeaderClusters:
    """Cluster the distinct `headers`. `sizes` has each insight's point as a quantile, or NaN.

    A word's vector is its topic, by latent semantic analysis (TF-IDF, then an SVD), and how large the points
    under it tend to be, by ridge regression. So revenue, which moves little, parts from other income.
    """
    from sklearn.cluster import KMeans
    from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
    from sklearn.linear_model import Ridge
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd
    from threadpoolctl import threadpool_limits

    encoded = headers.combine_chunks().dictionary_encode()
    distinct, header = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
    counts = Counter(word for text in distinct for word in words(text))
    require(
        bool(counts) and len(distinct) >= clusters,
        f"significance.clusters is {clusters}, but training has only {len(distinct)} distinct headers",
    )
    vocabulary = [word for word, _ in counts.most_common(MAX_WORDS)]
    bags = CountVectorizer(analyzer=words, vocabulary=vocabulary).transform(distinct)
    means, weighting = normalize(bags, "l1"), TfidfTransformer()
    uses = np.bincount(header, ~np.isnan(sizes))
    typical = np.bincount(header, np.nan_to_num(sizes - 0.5)) / np.maximum(uses, 1)
    with threadpool_limits(1):  # threads add up in no fixed order
        _, _, components = randomized_svd(weighting.fit_transform(bags), DIMENSION, random_state=seed)
        topics = components.T * weighting.idf_[:, None]
        topics /= np.median(np.linalg.norm(means @ topics, axis=1)) or 1
        size = Ridge(fit_intercept=False).fit(means, typical, np.sqrt(uses) + 1e-9).coef_
        vectors = np.column_stack([topics, SIZE_WEIGHT * size, np.full(len(size), ANCHOR)])
        vectors = np.ascontiguousarray(vectors, dtype=np.float32)
        embeddings = HeaderClusters(vocabulary, vectors, vectors[:0]).embed(distinct)
        centres = KMeans(clusters, n_init=1, random_state=seed).fit(embeddings).cluster_centers_
    return HeaderClusters(vocabulary, vectors, centres.astype(np.float32))
