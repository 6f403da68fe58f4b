name: The crypt
map: |
  ###############
  #@..$#..~~~..!#
  #.##.#.#~~~##.#
  #.#*...+......#
  #.#########(###
  #..c%..&#.?..>#
  ###############
legend:
  "~": { cost: 3 }
  "!": { toggles: lamp }
  "(": { needs: lamp }
  "&": { teleport: "?", toll: coin }
  "?": {}
  c: { gives: coin }
