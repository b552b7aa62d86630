from elocalc.cli import script

script()
