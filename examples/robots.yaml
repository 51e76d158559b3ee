# Two robots trade ends of an aisle, while a third stands in its only passing place.
map:
  dimensions: [5, 3]
  obstacles:
    - [0, 1]
    - [1, 1]
    - [3, 1]
    - [4, 1]
    - [0, 2]
    - [4, 2]
agents:
  - name: picker
    start: [0, 0]
    goal: [4, 0]
  - name: packer
    start: [4, 0]
    goal: [0, 0]
  - name: sweeper
    start: [2, 1]
    goal: [2, 1]
