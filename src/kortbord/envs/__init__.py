"""Learning environments: `kortbord.envs.pettingzoo` and `kortbord.envs.openspiel`, each with its own extra.

A game's part lives in the package named after it: `encoding` turns views and moves into numbers, and
`dealer` turns shuffles into OpenSpiel's chance.
"""
