# The paper's settings, in full, so that a change of defaults in params.yaml does not move its tables.
seed: 0
raw: {sec: data/raw/sec, sbnation: data/raw/sbnation}
sentences: {min_characters: 50, min_words: 10}
label: {method: similarity, similarity: s+h}
link: {dimension: 32, hidden: 128, vector_epochs: 4, epochs: 8}
split: {by: document, seed: 0, fold: 0}
significance: {clusters: 7, threshold: 0.0}
model: {name: tar, cnn: true, semantics: true, memory: true, dimension: 64, vocabulary: 8409}
train:
  device: auto
  tar: {epochs: 40, patience: 3, batch_size: 1, learning_rate: 0.0003}
evaluate: {min_candidates: 5}
