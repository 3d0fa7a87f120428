"""Learning environments: the modules `gymnasium`, `pettingzoo` and `openspiel`, each with its own extra.

`policy` makes a bot of what was learnt in them. A game's own part is an `encoding.Encoding`.
"""

from kortbord.envs.arrays import encode, encode_record

__all__ = ["encode", "encode_record"]
