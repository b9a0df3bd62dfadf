# Save this as .github/workflows/map.yml, and set the repository variable DETORACLE_URL to the git URL of a
# clone of detoracle. End that with @ and a commit, so that the suite changes only when you choose.
name: mAP
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    env:
      DETORACLE_URL: ${{ vars.DETORACLE_URL }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # Add what your evaluator needs.
      - run: python -m pip install "git+$DETORACLE_URL"
      - run: >-
          detoracle check examples/in_house.py:evaluate --set crowd_overlap=iou
          --html report.html --junit report.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: map-report
          path: report.*
