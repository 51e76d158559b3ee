# A small warehouse with one-way aisles, and one robot with each kind of job.
map:
  rows:
    - "...>>>>>..."
    - "..#######.."
    - "...<<<<<..."
    - "..#######.."
    - "...>>>>>..."
agents:
  # It picks up in the middle aisle, and then drops off.
  - {name: picker, start: [0, 0], via: [[5, 2]], goal: [10, 4]}
  - {name: packer, start: [10, 0], goal: [0, 4]}
  # Any charger will do.
  - {name: thirsty, start: [1, 4], potentialGoals: &chargers [[10, 1], [10, 2], [10, 3]]}
  - {name: drained, start: [1, 1], potentialGoals: *chargers}
  # It moves only to make way.
  - {name: idle, start: [4, 2], goal: null}
  - {name: broken, start: [9, 3], fixed: true}
