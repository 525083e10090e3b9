# Every stage runs once for each corpus under `raw` in params.yaml, as ingest@sec, ingest@sbnation and so on.
stages:
  # Raw files become documents, tables, cells and paragraphs.
  ingest:
    foreach: ${raw}
    do:
      cmd: python -m stages.ingest ${key} "${item}" data/processed/${key} metrics/${key}
      deps:
        - ${item}
        - stages/ingest.py
        - stages/shared
        - src/insightrank/atomic.py
        - src/insightrank/document.py
        - src/insightrank/errors.py
        - src/insightrank/workers.py
        - src/insightrank/cli/messages.py
        - src/insightrank/corpus
        - src/insightrank/finance
        - src/insightrank/models/rows.safetensors
        - src/insightrank/parse
        - src/insightrank/read
        - src/insightrank/stats
      outs:
        - data/processed/${key}/documents.parquet
        - data/processed/${key}/tables.parquet
        - data/processed/${key}/cells.parquet
        - data/processed/${key}/paragraphs.parquet
        - data/processed/${key}/unreadable.parquet
        - metrics/${key}/ingest.json:
            cache: false

  # Paragraphs become filtered sentences, with years made relative.
  sentences:
    foreach: ${raw}
    do:
      cmd: python -m stages.sentences data/processed/${key} metrics/${key}
      deps:
        - data/processed/${key}/documents.parquet
        - data/processed/${key}/cells.parquet
        - data/processed/${key}/paragraphs.parquet
        - stages/sentences.py
        - stages/shared
        - src/insightrank/atomic.py
        - src/insightrank/document.py
        - src/insightrank/errors.py
        - src/insightrank/workers.py
        - src/insightrank/cli/messages.py
        - src/insightrank/corpus
        - src/insightrank/parse
        - src/insightrank/text
      params: [sentences]
      outs:
        - data/processed/${key}/sentences.parquet
        - metrics/${key}/sentences.json:
            cache: false

  # Cells become subspaces, and subspaces point and shape insights.
  insights:
    foreach: ${raw}
    do:
      cmd: python -m stages.insights data/processed/${key} metrics/${key}
      deps:
        - data/processed/${key}/documents.parquet
        - data/processed/${key}/tables.parquet
        - data/processed/${key}/cells.parquet
        - stages/insights.py
        - stages/shared
        - src/insightrank/atomic.py
        - src/insightrank/document.py
        - src/insightrank/errors.py
        - src/insightrank/workers.py
        - src/insightrank/cli/messages.py
        - src/insightrank/corpus
        - src/insightrank/finance
        - src/insightrank/insights
        - src/insightrank/parse
        - src/insightrank/read/records/column_names.py
        - src/insightrank/stats
      outs:
        - data/processed/${key}/insights.parquet
        - metrics/${key}/insights.json:
            cache: false

  # The text says how important each insight is.
  label:
    foreach: ${raw}
    do:
      cmd: python -m stages.label data/processed/${key} metrics/${key}
      deps:
        - data/processed/${key}/documents.parquet
        - data/processed/${key}/tables.parquet
        - data/processed/${key}/cells.parquet
        - data/processed/${key}/paragraphs.parquet
        - data/processed/${key}/insights.parquet
        - data/processed/${key}/sentences.parquet
        - stages/label.py
        - stages/shared
        - src/insightrank/atomic.py
        - src/insightrank/document.py
        - src/insightrank/errors.py
        - src/insightrank/workers.py
        - src/insightrank/cli/messages.py
        - src/insightrank/corpus
        - src/insightrank/finance
        - src/insightrank/insights/names.py
        - src/insightrank/labels
        - src/insightrank/models/linker.safetensors
        - src/insightrank/parse
        - src/insightrank/stats
        - src/insightrank/text
      params: [label]
      outs:
        - data/processed/${key}/labels.parquet
        - metrics/${key}/label.json:
            cache: false

  # What the models see: tables and headings, never the running text.
  features:
    foreach: ${raw}
    do:
      cmd: python -m stages.features data/processed/${key}
      deps:
        - data/processed/${key}/documents.parquet
        - data/processed/${key}/tables.parquet
        - data/processed/${key}/cells.parquet
        - data/processed/${key}/paragraphs.parquet
        - data/processed/${key}/insights.parquet
        - stages/features.py
        - stages/shared
        - src/insightrank/atomic.py
        - src/insightrank/document.py
        - src/insightrank/errors.py
        - src/insightrank/workers.py
        - src/insightrank/cli/messages.py
        - src/insightrank/corpus
        - src/insightrank/finance/statements.py
        - src/insightrank/parse
        - src/insightrank/ranking/features
        - src/insightrank/stats
      outs:
        - data/processed/${key}/features.parquet

  # The memory: what documents for earlier periods said of the same rows.
  history:
    foreach: ${raw}
    do:
      cmd: python -m stages.history data/processed/${key} metrics/${key}
      deps:
        - data/processed/${key}/documents.parquet
        - data/processed/${key}/tables.parquet
        - data/processed/${key}/cells.parquet
        - data/processed/${key}/insights.parquet
        - data/processed/${key}/labels.parquet
        - stages/history.py
        - stages/shared
        - src/insightrank/atomic.py
        - src/insightrank/document.py
        - src/insightrank/errors.py
        - src/insightrank/workers.py
        - src/insightrank/cli/messages.py
        - src/insightrank/corpus
        - src/insightrank/history
        - src/insightrank/parse
        - src/insightrank/stats
      outs:
        - data/processed/${key}/history.parquet
        - metrics/${key}/history.json:
            cache: false

  # Documents go 60/20/20 to training, validation and test.
  split:
    foreach: ${raw}
    do:
      cmd: python -m stages.split data/processed/${key} metrics/${key}
      deps:
        - data/processed/${key}/documents.parquet
        - stages/split.py
        - stages/shared
        - src/insightrank/atomic.py
        - src/insightrank/document.py
        - src/insightrank/errors.py
        - src/insightrank/cli/messages.py
        - src/insightrank/corpus
        - src/insightrank/evaluation/split.py
      params: [split]
      outs:
        - data/processed/${key}/split.parquet
        - metrics/${key}/split.json:
            cache: false

  # The linker learns which sentence is about a row from those that quote one. `label` uses the shipped one.
  link:
    cmd: python -m stages.link data/processed/sec data/linker-verdicts.csv metrics/sec
    deps:
      - data/linker-verdicts.csv
      - data/processed/sec/documents.parquet
      - data/processed/sec/tables.parquet
      - data/processed/sec/cells.parquet
      - data/processed/sec/paragraphs.parquet
      - data/processed/sec/insights.parquet
      - data/processed/sec/split.parquet
      - stages/link.py
      - stages/shared
      - src/insightrank/atomic.py
      - src/insightrank/document.py
      - src/insightrank/errors.py
      - src/insightrank/workers.py
      - src/insightrank/cli/messages.py
      - src/insightrank/corpus
      - src/insightrank/finance
      - src/insightrank/insights/names.py
      - src/insightrank/labels
      - src/insightrank/parse
      - src/insightrank/ranking/training/devices.py
      - src/insightrank/stats
      - src/insightrank/text
    params: [link, seed]
    outs:
      - data/processed/sec/linker.safetensors
    metrics:
      - metrics/sec/link.json:
          cache: false

  # Sig_table, Sig_dataset and Sig_cluster.
  significance:
    foreach: ${raw}
    do:
      cmd: python -m stages.significance data/processed/${key} metrics/${key}
      deps:
        - data/processed/${key}/documents.parquet
        - data/processed/${key}/insights.parquet
        - data/processed/${key}/split.parquet
        - stages/significance.py
        - stages/shared
        - src/insightrank/atomic.py
        - src/insightrank/document.py
        - src/insightrank/errors.py
        - src/insightrank/workers.py
        - src/insightrank/cli/messages.py
        - src/insightrank/corpus
        - src/insightrank/parse/caches.py
        - src/insightrank/parse/words.py
        - src/insightrank/significance
        - src/insightrank/stats
      params: [significance, seed]
      outs:
        - data/processed/${key}/significance.parquet
        - data/processed/${key}/reference.safetensors
        - metrics/${key}/significance.json:
            cache: false

  # TAR or the context ranker; the best epoch on validation is kept.
  train:
    foreach: ${raw}
    do:
      cmd: python -m stages.train data/processed/${key} metrics/${key}
      deps:
        - data/processed/${key}/documents.parquet
        - data/processed/${key}/features.parquet
        - data/processed/${key}/history.parquet
        - data/processed/${key}/labels.parquet
        - data/processed/${key}/significance.parquet
        - data/processed/${key}/split.parquet
        - data/processed/${key}/reference.safetensors
        - stages/train.py
        - stages/shared
        - src/insightrank/atomic.py
        - src/insightrank/document.py
        - src/insightrank/errors.py
        - src/insightrank/cli/messages.py
        - src/insightrank/corpus
        - src/insightrank/evaluation/labelled.py
        - src/insightrank/evaluation/metrics.py
        - src/insightrank/finance/statements.py
        - src/insightrank/history
        - src/insightrank/parse
        - src/insightrank/ranking
        - src/insightrank/significance
        - src/insightrank/stats
      params: [model, train, seed]
      outs:
        - data/processed/${key}/model.safetensors
        - data/processed/${key}/predictions.parquet
        - metrics/${key}/curve.csv:
            cache: false

  # The model and every baseline, on the test part.
  evaluate:
    foreach: ${raw}
    do:
      cmd: python -m stages.evaluate data/processed/${key} metrics/${key}
      deps:
        - data/processed/${key}/documents.parquet
        - data/processed/${key}/features.parquet
        - data/processed/${key}/history.parquet
        - data/processed/${key}/labels.parquet
        - data/processed/${key}/significance.parquet
        - data/processed/${key}/split.parquet
        - data/processed/${key}/predictions.parquet
        - stages/evaluate.py
        - stages/shared
        - src/insightrank/atomic.py
        - src/insightrank/document.py
        - src/insightrank/errors.py
        - src/insightrank/cli/messages.py
        - src/insightrank/corpus
        - src/insightrank/evaluation
        - src/insightrank/parse/caches.py
        - src/insightrank/parse/words.py
        - src/insightrank/significance
        - src/insightrank/stats
      params: [evaluate]
      outs:
        - metrics/${key}/by_table.parquet
        - metrics/${key}/details.json:
            cache: false
      metrics:
        - metrics/${key}/quality.json:
            cache: false

  # The brief that users get, against each company's own highlights. `rank` uses the shipped order.
  brief:
    cmd: python -m stages.brief data/processed/sec metrics/sec
    deps:
      - data/processed/sec/documents.parquet
      - data/processed/sec/tables.parquet
      - data/processed/sec/cells.parquet
      - data/processed/sec/paragraphs.parquet
      - data/processed/sec/insights.parquet
      - data/processed/sec/history.parquet
      - data/processed/sec/split.parquet
      - data/processed/sec/model.safetensors
      - stages/brief.py
      - stages/shared
      - src/insightrank
    outs:
      - data/processed/sec/order.json
    metrics:
      - metrics/sec/brief.json:
          cache: false

  # Tables become triples, under inferred ontologies that are scored against the sample's own.
  triples:
    cmd: python -m stages.triples data/raw/triples/tables.jsonl data/processed/triples metrics/triples.json
    deps:
      - data/raw/triples/tables.jsonl
      - stages/triples.py
      - stages/shared
      - src/insightrank/atomic.py
      - src/insightrank/errors.py
      - src/insightrank/cli/messages.py
      - src/insightrank/parse
      - src/insightrank/rdf
      - src/insightrank/read/options.py
      - src/insightrank/read/records
      - src/insightrank/read/sheets/limits.py
      - src/insightrank/read/sheets/sheet.py
    outs:
      - data/processed/triples
      - metrics/triples.json:
          cache: false

plots:
  - Validation quality:
      x: epoch
      y:
        metrics/sec/curve.csv: NDCG@10
        metrics/sbnation/curve.csv: NDCG@10
        metrics/reports/curve.csv: NDCG@10
  - Training loss:
      x: epoch
      y:
        metrics/sec/curve.csv: loss
        metrics/sbnation/curve.csv: loss
        metrics/reports/curve.csv: loss
