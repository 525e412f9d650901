name: Tiebreak
description: Reports the conflicts that a pull request introduces in Markdown plans and specs.
inputs:
  path:
    description: The folder to check.
    default: .
  base:
    description: The commit to compare with. By default, that of the pull request or merge queue.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  fail-on:
    description: Fail if a new finding is at least this severe (error, warning, info or hint).
    default: warning
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false
    - name: Install Tiebreak
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/tiebreak"
        "$PYTHON" -m pip --python "$RUNNER_TEMP/tiebreak" install --quiet --constraint constraints.txt .
    - name: Check what the change introduced
      shell: bash
      env:
        FOLDER: ${{ inputs.path }}
        BASE: ${{ inputs.base }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: bash "$GITHUB_ACTION_PATH/integrations/github/check.sh"
