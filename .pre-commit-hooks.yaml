- id: lexlint
  name: lexlint
  description: Find probable mistakes in dictionaries (LIFT, TEI, LMF, Toolbox).
  language: python
  entry: lexlint check --tracked
  args: [.]
  # pre-commit does not count a deleted file as changed, yet deleting one part can break the others.
  always_run: true
  # What is normal is learned from the whole dictionary, not from the files of one commit.
  pass_filenames: false
