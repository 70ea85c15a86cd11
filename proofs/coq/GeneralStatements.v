(* The theorems about general budgets, to be read with GeneralRules.v alone.
   Each statement X is proved as X_holds.  Everything is indexed by the turn n,
   not by the round k, so who starts needs no separate case. *)
Set Warnings "-deprecated".
From Coq Require Import Reals.
From Ineko Require Import Rules.
From Ineko Require Import GeneralRules.
Open Scope R_scope.

Definition positive_exponents g := forall P, 0 < exponent g P.
Definition turn_of g P (n : nat) := (1 <= n)%nat /\ whose g n = P.

Definition general_strategies_exist : Prop := forall g, positive_exponents g ->
  (exists s, greedy g s /\ lawful g s) /\ (exists s, patient g s /\ lawful g s).

(* A win by turn N against a player who lasts until N has last turn exactly N. *)
Definition verdicts_agree : Prop := forall g P,
  (forall N, wins_by g P N -> wins g P) /\
  (forall M N, wins_by g P M -> lasts_until g (other P) N -> (N <= M)%nat) /\
  (wins g P -> ~ wins g (other P) /\ ~ never_loses g (other P)).

(** (a) The original game is a special case. *)
Definition original_game : Prop := forall p q lambda g,
  g = game_of p q (fun n => lambda * INR n) INR Alice \/ g = power_game p q lambda 1 1 1 Alice ->
  (forall h x, legal g h x <-> Rules.legal p q lambda h x) /\
  (forall P a b n, loses g P a b n <-> Rules.loses p q lambda P a b n) /\
  (forall a b, endless g a b <-> Rules.endless p q lambda a b) /\
  (forall P, wins g P <-> Rules.wins p q lambda P) /\
  (forall P N, wins_by g P N <-> Rules.wins_by p q lambda P N) /\
  (forall s, greedy g s <-> Rules.greedy p q lambda s) /\
  (forall s, patient g s <-> Rules.patient p q lambda s).

(* Whatever P can force in g, P' can force in g'. *)
Definition carries g P g' P' :=
  (wins g P -> wins g' P') /\ (forall N, wins_by g P N -> wins_by g' P' N) /\
  (never_loses g P -> never_loses g' P') /\ (forall N, lasts_until g P N -> lasts_until g' P' N).

(** (b) Exchanging the players.  Use it twice for the converse. *)
Definition exchange : Prop := forall p q A B F,
  let g := game_of p q A B F in let g' := game_of q p B A (other F) in
  (forall P, carries g P g' (other P)) /\
  (forall P a b n, loses g P a b n -> loses g' (other P) b a n) /\
  (forall a b, endless g a b -> endless g' b a) /\
  (forall s, greedy g s -> greedy g' s).

(** (e) Higher caps for Alice, and lower ones for Bazza, can only help Alice. *)
Definition optimal_monotone : Prop := forall p q A A' B B' F,
  (forall n, (1 <= n)%nat -> A n <= A' n) -> (forall n, (1 <= n)%nat -> B' n <= B n) ->
  let g := game_of p q A B F in let g' := game_of p q A' B' F in
  carries g Alice g' Alice /\ carries g' Bazza g Bazza.

(** Spreads.  He, the spreader, has the larger exponent; she is [other he]. *)
Definition spreader g he := 0 < exponent g (other he) <= exponent g he.
Definition rho g he := exponent g (other he) / exponent g he.
Definition same_player (P Q : player) : {P = Q} + {P <> Q}.
Proof. decide equality. Defined.

(* The sum of v n over his turns n <= N. *)
Fixpoint total g he (v : nat -> R) (N : nat) : R :=
  match N with
  | O => 0
  | S M => total g he v M + if same_player (whose g N) he then v N else 0
  end.
(* If she always plays 0, he may add v n to his own sum on each turn n <= N ... *)
Definition spread g he (v : nat -> R) (N : nat) :=
  forall n, turn_of g he n -> (n <= N)%nat -> 0 <= v n /\ total g he v n <= cap g he n.
(* ... which adds this to her sum. *)
Definition worth g he (v : nat -> R) (N : nat) := total g he (fun n => v n ^^ rho g he) N.
Definition spreads_at_most g he N (M : R) := forall v, spread g he v N -> worth g he v N <= M.

(** (c) Lemma A, the patient striker.  M n is any upper bound on the best spread. *)
Definition lemma_A : Prop := forall g he (M : nat -> R), spreader g he ->
  let she := other he in
  let safe n := spreads_at_most g he (n - 1) (M (n - 1)%nat) /\ M (n - 1)%nat <= cap g she n in
  (forall N, (forall n, turn_of g she n -> (n < N)%nat -> safe n) ->
     lasts_until g she N /\
     (turn_of g she (N - 1) -> spreads_at_most g he N (M N) -> M N < cap g she (N - 1) ->
      wins_by g she N)) /\
  ((forall n, turn_of g she n -> safe n) -> never_loses g she).

(* The tangent bound.  The plan e never falls, and it has reached his cap wherever
   it is about to rise, and at the end.  It need not be legal, and may be 0. *)
Definition tangent_bound : Prop := forall g he e N, spreader g he -> turn_of g he N ->
  (forall n, turn_of g he n -> (n <= N)%nat -> 0 <= e n) ->
  (forall n, turn_of g he n -> (n + 2 <= N)%nat ->
     e n = e (n + 2)%nat \/ (e n <= e (n + 2)%nat /\ cap g he n <= total g he e n)) ->
  cap g he N <= total g he e N ->
  spreads_at_most g he N (worth g he e N).

(** (d) Lemma B, the spreader with a plan e.  She has no cap before turn 1. *)
Definition lemma_B : Prop := forall g he (e : nat -> R), spreader g he ->
  let she := other he in
  let safe n := 0 <= e n /\ total g he e n <= cap g he n /\
                ((2 <= n)%nat -> cap g she (n - 1) <= worth g he e n) in
  (forall N, (forall n, turn_of g he n -> (n < N)%nat -> safe n) ->
     lasts_until g he N /\
     (turn_of g she N -> cap g she N < worth g he e (N - 1) -> wins_by g he N)) /\
  ((forall n, turn_of g he n -> safe n) -> never_loses g he).

(** (f) Greedy against greedy. *)
(* Delta(n): what the mover's cap has gained since that player's last turn. *)
Definition gain g (n : nat) :=
  cap g (whose g n) n - if (n <=? 2)%nat then 0 else cap g (whose g n) (n - 2).
Fixpoint room g (n : nat) : R :=
  match n with
  | O => 0
  | S m => gain g n - room g m ^^ (exponent g (whose g n) / exponent g (whose g m))
  end.
Definition greedy_rooms : Prop := forall g a b, positive_exponents g -> greedy g a -> greedy g b ->
  (forall P n, loses g P a b n <->
     whose g n = P /\ room g n < 0 /\ forall m, (m < n)%nat -> 0 <= room g m) /\
  (endless g a b <-> forall n, 0 <= room g n).

(* Theorem 6.  It compares gains: higher caps alone are not enough. *)
Definition greedy_better_for_alice g g' := forall a b a' b' n,
  greedy g a -> greedy g b -> greedy g' a' -> greedy g' b' ->
  (loses g Bazza a b n -> exists m, (m <= n)%nat /\ loses g' Bazza a' b' m) /\
  (loses g' Alice a' b' n -> exists m, (m <= n)%nat /\ loses g Alice a b m).
Definition greedy_monotone : Prop := forall p q A A' B B' F, 0 < p -> 0 < q ->
  let g := game_of p q A B F in let g' := game_of p q A' B' F in
  (forall n, turn_of g Alice n -> gain g n <= gain g' n) ->
  (forall n, turn_of g Bazza n -> gain g' n <= gain g n) ->
  greedy_better_for_alice g g'.
Definition theorem_6 : Prop := forall p q lambda lambda' alpha mu beta F,
  0 < p -> 0 < q -> 0 <= alpha -> lambda <= lambda' ->
  greedy_better_for_alice (power_game p q lambda alpha mu beta F)
                          (power_game p q lambda' alpha mu beta F).

(** (g) The balanced line. *)
Definition balanced p q alpha beta :=
  0 < p /\ 0 < q /\ 0 < alpha /\ 0 < beta /\ (alpha - 1) / p = (beta - 1) / q.

(* Theorem 5.  The last two hypotheses matter only when the spreader starts. *)
Definition theorem_5 : Prop := forall p q alpha beta F, balanced p q alpha beta ->
  p = q \/ 1 <= alpha ->
  (p < q -> F = Bazza -> beta <= 5 \/ 2 <= alpha) ->
  (q < p -> F = Alice -> alpha <= 5 \/ 2 <= beta) ->
  let critical := threshold p q * beta ^^ (p / q) / alpha in
  let g lambda := power_game p q lambda alpha 1 beta F in
  drawn (g critical) /\
  (forall lambda, critical < lambda -> wins (g lambda) Alice) /\
  (forall lambda, 0 < lambda < critical -> wins (g lambda) Bazza).

(* Theorem 8: any W >= w will do.  The
   hypothesis on the rooms up to n is essential: a negative room would give z = 0. *)
Definition theorem_8 : Prop := forall p q lambda alpha beta F n W, balanced p q alpha beta ->
  let g := power_game p q lambda alpha 1 beta F in
  let L := threshold p q in
  let kappa := lambda * alpha / beta ^^ (p / q) in
  let w := ((INR n + 3) / (INR n - 1)) ^^ Rabs (alpha - 1) in
  let z := room g n ^^ (q / p) / gain g (n + 1) in
  (2 <= n)%nat -> whose g n = Alice -> (forall m, (m <= n)%nat -> 0 <= room g m) -> w <= W ->
  (L * W <= kappa /\ kappa * W <= 1 /\ z <= 1 / 2) \/          (* for p < q *)
  (W <= kappa /\ kappa * W <= L /\ 1 / 2 <= z <= 1) ->         (* for p > q *)
  forall a b, greedy g a -> greedy g b -> endless g a b.
