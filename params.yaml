seed: 0

raw:  # folders; the defaults hold a small fictional sample
  sec: data/raw/sec
  sbnation: data/raw/sbnation
  reports: data/raw/reports

sentences:
  min_characters: 50
  min_words: 10

label:
  method: grounded  # or similarity, the paper's
  similarity: s+h  # or s, or h

link:
  dimension: 32
  hidden: 128
  vector_epochs: 4
  epochs: 8

split:
  by: company  # or document, or time
  seed: 0
  fold: 0  # 0 to 4

significance:
  clusters: 7
  threshold: 0.0

model:
  name: context  # or tar, the paper's
  cnn: true
  semantics: true
  memory: true  # false switches off all memory: of the other insights, and of earlier documents
  history: true  # of earlier documents alone
  dimension: 64
  members: 3
  vocabulary: 4000

train:
  device: auto  # or cpu, or cuda
  context:
    epochs: 7
    batch_size: 2048
    learning_rate: 0.003
  tar:
    epochs: 40  # at most
    patience: 3
    batch_size: 1
    learning_rate: 0.0003

evaluate:
  min_candidates: 5
