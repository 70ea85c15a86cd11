(* The main theorems, stated apart from their proofs so that they can be read
   with Rules.v alone.  Each statement X is proved as X_holds. *)
Set Warnings "-deprecated".
From Coq Require Import Arith Reals.
From Ineko Require Import Rules.
Open Scope R_scope.

(* Nothing below about greedy or patient strategies is vacuous. *)
Definition strategies_exist : Prop := forall p q lambda, 0 < p -> 0 < q -> 0 < lambda ->
  (exists s, greedy p q lambda s /\ lawful p q lambda s) /\
  (exists s, patient p q lambda s /\ lawful p q lambda s).

(* Alice can force a win exactly when lambda is above L, and Bazza exactly when
   it is below. *)
Definition optimal_outcome : Prop := forall p q lambda, 0 < p -> 0 < q -> 0 < lambda ->
  (wins p q lambda Alice <-> lambda > threshold p q) /\
  (wins p q lambda Bazza <-> lambda < threshold p q).

(* The player with the smaller exponent should be patient and the other greedy.
   That wins a won game and never loses a drawn one. *)
Definition winning_strategies : Prop :=
  forall p q lambda, 0 < p -> 0 < q -> 0 < lambda -> let L := threshold p q in
  (forall a, (p <= q /\ patient p q lambda a) \/ (p >= q /\ greedy p q lambda a) ->
     (lambda > L -> winning p q lambda Alice a) /\
     (lambda >= L -> forall b n, ~ loses p q lambda Alice a b n)) /\
  (forall b, (p <= q /\ greedy p q lambda b) \/ (p >= q /\ patient p q lambda b) ->
     (lambda < L -> winning p q lambda Bazza b) /\
     (lambda <= L -> forall a n, ~ loses p q lambda Bazza a b n)).

(* The earliest turn by which the winner can be sure to have won. *)
Definition least (A : nat -> Prop) n := A n /\ forall m, A m -> (n <= m)%nat.
Definition optimal_last_turn : Prop := forall p q lambda, 0 < p -> 0 < q -> 0 < lambda ->
  let L := threshold p q in
  let c := lambda ^^ (q / p) in
  let m := (2 * lambda) ^^ (q / p) in
  let wins_on_least P A := exists n, least A n /\ least (wins_by p q lambda P) n in
  (p <= q -> lambda > L -> wins_on_least Alice
     (fun n => Nat.Even n /\ lambda * (INR n - 1) > L * INR n)) /\
  (p <= q -> lambda < L -> wins_on_least Bazza
     (fun n => Nat.Odd n /\ L * (INR n - 1) > lambda * INR n)) /\
  (p >= q -> lambda > L -> wins_on_least Alice
     (fun n => exists k, n = (2 * k)%nat /\ c + (INR k - 1) * m > 2 * INR k)) /\
  (p >= q -> lambda < L -> wins_on_least Bazza
     (fun n => exists k, n = (2 * k + 1)%nat /\ c + INR k * m < 2 * INR k)).

(* Greedy against greedy is a draw on the whole closed band between 1 and L. *)
Definition greedy_outcome : Prop := forall p q lambda, 0 < p -> 0 < q -> 0 < lambda ->
  let L := threshold p q in
  forall a b, greedy p q lambda a -> greedy p q lambda b ->
  ((exists n, loses p q lambda Alice a b n) <-> lambda < Rmin 1 L) /\
  ((exists n, loses p q lambda Bazza a b n) <-> lambda > Rmax 1 L) /\
  (endless p q lambda a b <-> Rmin 1 L <= lambda <= Rmax 1 L).

(* Unless p = q, phi turns once on [0, 2^(1/q)], at 1.  So for lambda inside the
   band it takes the value 2 lambda once on each side of 1. *)
Definition rises (f : R -> R) u v := forall s t, u <= s -> s < t -> t <= v -> f s < f t.
Definition falls (f : R -> R) u v := forall s t, u <= s -> s < t -> t <= v -> f s > f t.
Definition phi_shape : Prop := forall p q, 0 < p -> 0 < q ->
  let L := threshold p q in
  let top := 2 ^^ (1 / q) in
  (p < q -> rises (phi p q) 0 1 /\ falls (phi p q) 1 top) /\
  (p > q -> falls (phi p q) 0 1 /\ rises (phi p q) 1 top) /\
  (p = q -> forall s, 0 <= s <= top -> phi p q s = 2) /\
  (forall lambda, Rmin 1 L < lambda < Rmax 1 L ->
     exists s1 s2, 0 < s1 < 1 /\ 1 < s2 < top /\
       forall s, 0 <= s <= top -> (phi p q s = 2 * lambda <-> s = s1 \/ s = s2)).
