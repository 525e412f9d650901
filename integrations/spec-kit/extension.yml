schema_version: '1.0'
extension:
  id: tiebreak
  name: Tiebreak
  description: Finds and mends contradictions in plans, specs and tasks. Needs the tiebreak command.
  version: 0.2.0
requires:
  speckit_version: '>=1.0.0'
provides:
  commands:
  - name: speckit.tiebreak.check
    file: commands/check.md
    description: Finds and mends contradictions in plans, specs and tasks. Needs the tiebreak command.
hooks:
  after_tasks:
    command: speckit.tiebreak.check
    optional: false
    description: Finds and mends contradictions in plans, specs and tasks. Needs the tiebreak command.
