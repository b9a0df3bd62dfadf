format: 1
title: A letterbox rounds neither its padding nor its boxes
rules: [B3, B5]
conversions:
  size: [100, 40]
  canvas: [50, 101]
  same:
    xyxy: [10.5, 5, 31, 20]
    letterboxed xyxy: [5.25, 43, 15.5, 50.5]
derivation: |
  The scale is the smaller of 50/100 and 101/40, which is 1/2. The image becomes 50 x 20, which leaves 40.5
  above and below. So x runs from 5.25 to 15.5, and y from 40.5 + 2.5 to 40.5 + 10.
  Padding by a whole 40 would start y at 42.5.
