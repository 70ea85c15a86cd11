(* What a theorem about a map, or about a region of two variables, says of its boxes.

   This file holds definitions only.  [Q2R] takes a fraction to its real number,
   and [Qred] only cancels. *)
Set Warnings "-deprecated".
From Coq Require Import QArith Qabs Reals List.
Open Scope R_scope.

(* [Box a b c d] is the closed rectangle a <= x <= b, c <= y <= d. *)
Record box := Box { x_lo : Q; x_hi : Q; y_lo : Q; y_hi : Q }.

Definition in_box b (x y : R) := Q2R (x_lo b) <= x <= Q2R (x_hi b) /\ Q2R (y_lo b) <= y <= Q2R (y_hi b).

(* The point lies in one of the boxes. *)
Definition inside boxes x y := exists b, In b boxes /\ in_box b x y.

(* Every point of the window lies in one of the boxes. *)
Definition cover boxes window := forall x y, in_box window x y -> inside boxes x y.

Definition area b := Qabs ((x_hi b - x_lo b) * (y_hi b - y_lo b)).
Definition total_area := fold_right (fun b rest => Qred (area b + rest)) 0%Q.

(* The boxes together have at most this share of the window's area. *)
Definition share_at_most boxes (share : Q) window := (total_area boxes <= share * area window)%Q.
