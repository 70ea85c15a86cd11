(* A budget of mu * n for Bazza changes nothing but the scale.

   Multiplying every move by mu^(1/q) turns the game of Rules.v with parameter
   lambda / mu^(p/q) into the game with budgets lambda * n and mu * n.  Plays
   correspond move for move, so the winners and last turns are the same. *)
Set Warnings "-deprecated".
From Coq Require Import Reals List Lra.
From Ineko Require Import Rules Power.
Open Scope R_scope.
Set Default Proof Using "All".

(* The definitions of Rules.v, with mu in Bazza's budget. *)
Module Mu.
Section Game.
Variables p q lambda mu : R.

Definition legal (h : history) (x : R) := 0 <= x /\
  match mover h with
  | Alice => sum_pow p (x :: h) <= lambda * INR (turn h)
  | Bazza => sum_pow q (x :: h) <= mu * INR (turn h)
  end.
Definition stuck h := forall x, ~ legal h x.
Definition lawful (s : strategy) := forall h, ~ stuck h -> legal h (s h).

Inductive occurs (a b : strategy) : history -> Prop :=
| start : occurs a b nil
| move h x : occurs a b h -> legal h x ->
    x = match mover h with Alice => a h | Bazza => b h end -> occurs a b (x :: h).
Definition loses (P : player) a b (n : nat) :=
  exists h, occurs a b h /\ turn h = n /\ mover h = P /\ stuck h.
Definition endless a b := forall n, exists h, occurs a b h /\ length h = n.

Definition beats (P : player) (s t : strategy) (n : nat) :=
  match P with Alice => loses Bazza s t n | Bazza => loses Alice t s n end.
Definition winning P s := lawful s /\ forall t, lawful t -> exists n, beats P s t n.
Definition wins P := exists s, winning P s.
Definition wins_by P (N : nat) := exists s,
  lawful s /\ forall t, lawful t -> exists n, (n <= N)%nat /\ beats P s t n.

Definition largest h x := legal h x /\ forall y, legal h y -> y <= x.
Definition greedy (s : strategy) := forall h x, largest h x -> s h = x.
Definition patient (s : strategy) := forall h x, largest h x ->
  (stuck (x :: h) -> s h = x) /\ (~ stuck (x :: h) -> s h = 0).
End Game.
End Mu.

Definition unit_lambda (p q lambda mu : R) := lambda / mu ^^ (p / q).

Section Scaling.
Variables p q lambda mu : R.
Hypotheses (Hq : 0 < q) (Hmu : 0 < mu).
Notation factor := (mu ^^ (1 / q)).
Notation scale := (map (Rmult factor)).
Notation lambda' := (unit_lambda p q lambda mu).

(* s' plays in the game with mu what s plays in the game without, scaled. *)
Definition scales (s s' : strategy) := forall h, s' (scale h) = factor * s h.

(** * Scaling is a bijection *)

Lemma factor_pos : 0 < factor.
Proof. now apply power_pos. Qed.

Lemma move_is_scaled x' : exists x, x' = factor * x.
Proof. pose proof factor_pos; exists (x' / factor); field; lra. Qed.

Lemma history_is_scaled h' : exists h, h' = scale h.
Proof.
  induction h' as [| x' h' [h ->]]; [now exists nil |].
  destruct (move_is_scaled x') as [x ->]; now exists (x :: h).
Qed.

Lemma strategy_is_scaled s' : exists s, scales s s'.
Proof. pose proof factor_pos; exists (fun h => s' (scale h) / factor); intros h; field; lra. Qed.

Lemma strategy_scales s : exists s', scales s s'.
Proof.
  pose proof factor_pos; exists (fun h => factor * s (map (Rmult (/ factor)) h)); intros h.
  rewrite map_map, (map_ext _ (fun x => x)), map_id; [reflexivity | intros; field; lra].
Qed.

(** * It preserves the rules *)

Lemma turn_scale h : turn (scale h) = turn h.
Proof. unfold turn; now rewrite map_length. Qed.

Lemma mover_scale h : mover (scale h) = mover h.
Proof. unfold mover; now rewrite turn_scale. Qed.

Lemma sum_pow_scale e h : sum_pow e (scale h) = mu ^^ (e / q) * sum_pow e h.
Proof.
  pose proof factor_pos; induction h as [| x h IH]; simpl; [ring |]; rewrite IH.
  destruct (Rle_dec 0 x).
  - rewrite power_mult, power_power by lra; replace (1 / q * e) with (e / q) by (field; lra); ring.
  - rewrite (power_nonpos x), (power_nonpos (factor * x)) by nra; ring.
Qed.

Lemma legal_scale h x : Mu.legal p q lambda mu (scale h) (factor * x) <-> legal p q lambda' h x.
Proof.
  pose proof factor_pos; pose proof (power_pos mu (p / q) Hmu); unfold Mu.legal, legal.
  change (factor * x :: scale h) with (scale (x :: h)).
  rewrite mover_scale, turn_scale, !sum_pow_scale; destruct (mover h).
  - replace lambda with (mu ^^ (p / q) * lambda') at 1 by (unfold unit_lambda; field; lra).
    split; intros []; split; nra.
  - replace (q / q) with 1 by (field; lra); rewrite power_1_r by lra.
    split; intros []; split; nra.
Qed.

Lemma stuck_scale h : Mu.stuck p q lambda mu (scale h) <-> stuck p q lambda' h.
Proof.
  split; intros S x.
  - rewrite <- legal_scale; apply S.
  - destruct (move_is_scaled x) as [y ->]; rewrite legal_scale; apply S.
Qed.

Lemma largest_scale h x :
  Mu.largest p q lambda mu (scale h) (factor * x) <-> largest p q lambda' h x.
Proof.
  pose proof factor_pos; unfold Mu.largest, largest; rewrite legal_scale.
  split; intros [? max]; (split; [assumption |]); intros y.
  - intros Hy%legal_scale%max; nra.
  - destruct (move_is_scaled y) as [z ->]; intros Hz%legal_scale%max; nra.
Qed.

Lemma lawful_scale s s' : scales s s' -> Mu.lawful p q lambda mu s' <-> lawful p q lambda' s.
Proof.
  intros E; split; intros H h.
  - rewrite <- stuck_scale, <- legal_scale, <- E; apply H.
  - destruct (history_is_scaled h) as [g ->]; rewrite stuck_scale, E, legal_scale; apply H.
Qed.

Theorem greedy_scale s s' : scales s s' -> Mu.greedy p q lambda mu s' <-> greedy p q lambda' s.
Proof.
  pose proof factor_pos; intros E; split; intros G h x.
  - intros Hx%largest_scale%G; rewrite E in Hx; nra.
  - destruct (history_is_scaled h) as [g ->], (move_is_scaled x) as [y ->].
    intros <-%largest_scale%G; apply E.
Qed.

Theorem patient_scale s s' : scales s s' -> Mu.patient p q lambda mu s' <-> patient p q lambda' s.
Proof.
  pose proof factor_pos; intros E; split; intros G h x.
  - intros Hx%largest_scale%G; rewrite E, (stuck_scale (x :: h)) in Hx.
    destruct Hx as [strike wait]; split; [intros ?%strike | intros ?%wait]; nra.
  - destruct (history_is_scaled h) as [g ->], (move_is_scaled x) as [y ->].
    intros [strike wait]%largest_scale%G; rewrite E, (stuck_scale (y :: g)).
    split; [intros ->%strike | intros ->%wait]; ring.
Qed.

(** * It preserves plays and their outcomes *)

Section Plays.
Variables a b a' b' : strategy.
Hypotheses (Ea : scales a a') (Eb : scales b b').

Theorem occurs_scale h : Mu.occurs p q lambda mu a' b' (scale h) <-> occurs p q lambda' a b h.
Proof.
  pose proof factor_pos; induction h as [| x h IH]; [split; constructor |].
  split; inversion_clear 1 as [| ? ? O fits chosen]; constructor; try tauto;
    try now apply legal_scale.
  - rewrite mover_scale, Ea, Eb in chosen; destruct (mover h); nra.
  - rewrite mover_scale, Ea, Eb; destruct (mover h); nra.
Qed.

Theorem loses_scale P n : Mu.loses p q lambda mu P a' b' n <-> loses p q lambda' P a b n.
Proof.
  split; intros [h O].
  - destruct (history_is_scaled h) as [g ->]; exists g.
    now rewrite occurs_scale, turn_scale, mover_scale, stuck_scale in O.
  - exists (scale h); now rewrite occurs_scale, turn_scale, mover_scale, stuck_scale.
Qed.

Theorem endless_scale : Mu.endless p q lambda mu a' b' <-> endless p q lambda' a b.
Proof.
  split; intros E n; destruct (E n) as [h O].
  - destruct (history_is_scaled h) as [g ->]; exists g; now rewrite occurs_scale, map_length in O.
  - exists (scale h); now rewrite occurs_scale, map_length.
Qed.
End Plays.

Lemma beats_scale P s t s' t' n : scales s s' -> scales t t' ->
  Mu.beats p q lambda mu P s' t' n <-> beats p q lambda' P s t n.
Proof. intros; destruct P; now apply loses_scale. Qed.

(* Forcing a win on a turn in A: this covers both [wins] and [wins_by]. *)
Lemma forces_scale P (A : nat -> Prop) s s' : scales s s' ->
  (forall t, Mu.lawful p q lambda mu t -> exists n, A n /\ Mu.beats p q lambda mu P s' t n) <->
  (forall t, lawful p q lambda' t -> exists n, A n /\ beats p q lambda' P s t n).
Proof.
  intros Es; split; intros W t.
  - destruct (strategy_scales t) as [t' Et]; intros (n & ? & ?)%(lawful_scale t t' Et)%W.
    exists n; now rewrite <- (beats_scale P s t s' t').
  - destruct (strategy_is_scaled t) as [t0 Et]; intros (n & ? & ?)%(lawful_scale t0 t Et)%W.
    exists n; now rewrite (beats_scale P s t0 s' t).
Qed.

Theorem winning_scale P s s' : scales s s' ->
  Mu.winning p q lambda mu P s' <-> winning p q lambda' P s.
Proof.
  intros E; unfold Mu.winning, winning; rewrite (lawful_scale s s' E).
  destruct (forces_scale P (fun _ => True) s s' E) as [down up].
  split; intros [Ls W]; (split; [assumption |]); intros t Lt.
  - destruct down with (t := t) as (n & _ & ?); eauto; intros u [n ?]%W; eauto.
  - destruct up with (t := t) as (n & _ & ?); eauto; intros u [n ?]%W; eauto.
Qed.

Theorem wins_scale P : Mu.wins p q lambda mu P <-> wins p q lambda' P.
Proof.
  split; intros [s W].
  - destruct (strategy_is_scaled s) as [s0 E]; exists s0; now apply (winning_scale P s0 s).
  - destruct (strategy_scales s) as [s' E]; exists s'; now apply (winning_scale P s s').
Qed.

Theorem wins_by_scale P N : Mu.wins_by p q lambda mu P N <-> wins_by p q lambda' P N.
Proof.
  split; intros [s W].
  - destruct (strategy_is_scaled s) as [s0 E]; exists s0.
    now rewrite <- (lawful_scale s0 s E), <- (forces_scale P (fun n => n <= N)%nat s0 s E).
  - destruct (strategy_scales s) as [s' E]; exists s'.
    now rewrite (lawful_scale s s' E), (forces_scale P (fun n => n <= N)%nat s s' E).
Qed.
End Scaling.
