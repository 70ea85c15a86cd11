(* The steps of docs/general-format.md, as a generated file writes them. *)
Set Warnings "-deprecated".
From Coq Require Import NArith.
From Ineko Require Import Syntax Checker GeneralLemmas GeneralRooms GeneralShift.

Definition further {accepts} sound := Further (FurtherStep accepts sound).
Local Coercion N.to_nat : N >-> nat.

(* [apart] is None for the greedy spread. *)
Definition Patient striker (turn : N) (apart : option N) :=
  further (by_patience_sound striker turn match apart with Some j => Evenly j | None => Greedily end).
(* The moves number i + 1 to [last] are even. *)
Definition Plan spreader (turn i last : N) := further (by_plan_sound spreader turn i last).
Definition Rooms (lo hi : N) := further (by_rooms_sound lo hi).
Definition RoomBounds := further by_room_bounds_sound.
Definition Trap (turn : N) := further (by_trap_sound turn).
Definition Shift c r x anchored := further (by_shifting_sound c r x anchored).
