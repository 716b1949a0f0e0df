# Notices when a new scikit-learn, scipy or numpy changes an answer.
name: Latest scikit-learn

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  matrix:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install .
      - run: lodestar-ref matrix --sklearn latest
      - name: Summarise
        if: ${{ !cancelled() && hashFiles('lodestar-report/report.md') != '' }}
        run: cat lodestar-report/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: lodestar-report
          path: lodestar-report
