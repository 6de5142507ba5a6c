from collections.abc import Sequence

class Model:
    def __init__(
        self,
        kernel: object,
        points: Sequence[Sequence[int]],
        five_alike_points: Sequence[Sequence[Sequence[int]]],
        yahtzee_box: int,
        rolls: int,
        threshold: int,
        upper_bonus: int,
        yahtzee_bonus: int,
    ) -> None: ...
