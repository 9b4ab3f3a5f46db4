- id: lexlint
  name: lexlint
  description: Find probable mistakes in XML dictionaries (LIFT, TEI, LMF).
  language: python
  entry: lexlint check
  args: [.]
  files: '(?i)\.(xml|tei|lift|lift-ranges|lmf)$|(^|/)lexlint[^/]*\.(toml|jsonl)$'
  # What is normal is learned from the whole dictionary, not from the files of one commit.
  pass_filenames: false
