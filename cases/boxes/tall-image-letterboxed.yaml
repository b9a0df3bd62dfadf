format: 1
title: A tall image is padded left and right
rules: [B3, B2, B1]
conversions:
  size: [200, 400]
  canvas: [301, 100]
  same:
    xyxy: [40, 100, 90, 220]
    xywh: [40, 100, 50, 120]
    cxcywh: [65, 160, 50, 120]
    yxyx: [100, 40, 220, 90]
    xxyy: [40, 90, 100, 220]
    normalised xywh: [0.2, 0.25, 0.25, 0.3]
    letterboxed xyxy: [135.5, 25, 148, 55]
derivation: |
  The box is 50 wide and 120 high. Normalising divides x by 200 and y by 400.
  The letterbox scales by the smaller of 301/200 and 100/400, which is 1/4. The image becomes 50 x 100, which
  leaves 125.5 on each side. So x runs from 125.5 + 10 to 125.5 + 22.5, and y from 25 to 55. Padding on one
  side only would start x at 10.
