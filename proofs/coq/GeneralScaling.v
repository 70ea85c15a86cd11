(* In the general game too, a factor mu in Bazza's cap changes nothing but the scale.

   Multiplying every move by mu^(1/q) turns the game with lambda / mu^(p/q) and 1
   into the game with lambda and mu.  Plays correspond move for move, so the
   winners and last turns are the same.  The last theorem says so. *)
Set Warnings "-deprecated".
From Coq Require Import Reals List Lra.
From Ineko Require Import Rules Statements Language Power GeneralRules GeneralLanguage.
Open Scope R_scope.
Set Default Proof Using "All".

Section Scaling.
(* g' is g with each move multiplied by c. *)
Variables (g g' : game) (c : R).
Hypotheses (Hc : 0 < c) (same_turns : whose g' = whose g) (same_exponents : exponent g' = exponent g).
Hypothesis scaled_caps : forall P n, cap g' P n = c ^^ exponent g P * cap g P n.
Notation scale := (map (Rmult c)).

(** * Scaling is a bijection *)

Definition up (s : strategy) : strategy := fun h => c * s (map (Rmult (/ c)) h).
Definition down (s : strategy) : strategy := fun h => s (scale h) / c.
Definition scales (s s' : strategy) := forall h, s' (scale h) = c * s h.

Lemma up_scales s : scales s (up s).
Proof. intros h; unfold up; rewrite map_map, (map_ext _ (fun x => x)), map_id; [reflexivity | intros; field; lra]. Qed.
Lemma down_scales s : scales (down s) s.
Proof. intros h; unfold down; field; lra. Qed.

Lemma every_move x' : exists x, x' = c * x.
Proof. exists (x' / c); field; lra. Qed.
Lemma every_history h' : exists h, h' = scale h.
Proof. induction h' as [| x' h' [h ->]]; [now exists nil | destruct (every_move x') as [x ->]; now exists (x :: h)]. Qed.

(** * It preserves the rules *)

Lemma turn_scaled h : turn (scale h) = turn h.
Proof. unfold turn; now rewrite map_length. Qed.
Lemma mover_scaled h : mover g' (scale h) = mover g h.
Proof. unfold mover; now rewrite turn_scaled, same_turns. Qed.

Lemma sum_scaled e h : sum_pow e (scale h) = c ^^ e * sum_pow e h.
Proof.
  induction h as [| x h IH]; simpl; [ring |]; rewrite IH; destruct (Rle_dec 0 x).
  - rewrite power_mult by lra; ring.
  - rewrite (power_nonpos x), (power_nonpos (c * x)) by nra; ring.
Qed.

Lemma legal_scaled h x : legal g' (scale h) (c * x) <-> legal g h x.
Proof.
  unfold legal; change (c * x :: scale h) with (scale (x :: h)).
  rewrite mover_scaled, turn_scaled, sum_scaled, scaled_caps, same_exponents.
  pose proof (power_pos c (exponent g (mover g h)) Hc); split; intros []; split; nra.
Qed.

Lemma stuck_scaled h : stuck g' (scale h) <-> stuck g h.
Proof. split; intros S x; [rewrite <- legal_scaled | destruct (every_move x) as [y ->]; rewrite legal_scaled]; apply S. Qed.

Lemma largest_scaled h x : largest g' (scale h) (c * x) <-> largest g h x.
Proof.
  unfold largest; rewrite legal_scaled; split; intros [? max]; (split; [assumption |]); intros y;
    [| destruct (every_move y) as [z ->]]; intros ?%legal_scaled%max; nra.
Qed.

Lemma lawful_scaled s s' : scales s s' -> lawful g' s' <-> lawful g s.
Proof.
  intros E; split; intros H h; [rewrite <- stuck_scaled, <- legal_scaled, <- E; apply H |].
  destruct (every_history h) as [k ->]; rewrite stuck_scaled, E, legal_scaled; apply H.
Qed.

Lemma greedy_scaled s s' : scales s s' -> greedy g' s' <-> greedy g s.
Proof.
  intros E; split; intros G h x; [intros X%largest_scaled%G; rewrite E in X; nra |].
  destruct (every_history h) as [k ->], (every_move x) as [y ->]; intros <-%largest_scaled%G; apply E.
Qed.

(** * It preserves plays *)

Section Plays.
Variables a b a' b' : strategy.
Hypotheses (Ea : scales a a') (Eb : scales b b').

Lemma occurs_scaled h : occurs g' a' b' (scale h) <-> occurs g a b h.
Proof.
  induction h as [| x h IH]; [split; constructor |].
  split; inversion_clear 1 as [| ? ? O fits chosen]; constructor; try tauto; try now apply legal_scaled.
  - rewrite mover_scaled, Ea, Eb in chosen; destruct (mover g h); nra.
  - rewrite mover_scaled, Ea, Eb; destruct (mover g h); nra.
Qed.

Lemma some_position (A A' : history -> Prop) : (forall h, A' (scale h) <-> A h) ->
  (exists h, occurs g' a' b' h /\ A' h) <-> exists h, occurs g a b h /\ A h.
Proof.
  intros E; split; intros [h O]; [destruct (every_history h) as [k ->]; exists k | exists (scale h)];
    now rewrite occurs_scaled, E in *.
Qed.

Lemma loses_scaled P n : loses g' P a' b' n <-> loses g P a b n.
Proof. apply some_position; intros h; now rewrite turn_scaled, mover_scaled, stuck_scaled. Qed.

Lemma endless_scaled : endless g' a' b' <-> endless g a b.
Proof. split; intros E n; generalize (E n); apply some_position; intros h; now rewrite map_length. Qed.
End Plays.

(** * It preserves outcomes *)

(* Forcing a win on a turn in A covers both [wins] and [wins_by]. *)
Definition forces g P (A : nat -> Prop) := exists s, lawful g s /\ forall t, lawful g t -> exists n, A n /\ beats g P s t n.

Lemma forces_scaled P A : forces g' P A <-> forces g P A.
Proof.
  assert (B : forall s t s' t' n, scales s s' -> scales t t' -> beats g' P s' t' n <-> beats g P s t n)
    by (intros; destruct P; now apply loses_scaled).
  pose proof up_scales as U; pose proof down_scales as D; split; intros (s & L & W).
  - exists (down s); split; [now apply (lawful_scaled _ s) |].
    intros t (n & ? & N%(B (down s) t))%(lawful_scaled _ _ (U t))%W; eauto.
  - exists (up s); split; [now apply (lawful_scaled s) |].
    intros t (n & ? & N%(B _ _ (up s) t))%(lawful_scaled _ _ (D t))%W; eauto.
Qed.

Lemma wins_scaled P : wins g' P <-> wins g P.
Proof.
  assert (E : forall g, wins g P <-> forces g P (fun _ => True)); [| rewrite !E; apply forces_scaled].
  split; intros (s & L & W); exists s; (split; [easy |]); intros t [n N]%W; now exists n.
Qed.

Lemma greedy_play_scaled (A A' : strategy -> strategy -> Prop) :
  (forall a b a' b', scales a a' -> scales b b' -> A' a' b' <-> A a b) ->
  in_general_greedy_play g' A' <-> in_general_greedy_play g A.
Proof.
  pose proof up_scales as U; pose proof down_scales as D; intros E; split; intros H a b Ga Gb.
  - apply (E _ _ _ _ (U a) (U b)), H; now apply (greedy_scaled _ _ (U _)).
  - apply (E _ _ _ _ (D a) (D b)), H; now apply (greedy_scaled _ _ (D _)).
Qed.

(* Every subject and last turn is the same, and a room is in the scale of its mover's cap. *)
Definition same_but_for_scale :=
  (forall P, general_wins g' P <-> general_wins g P) /\ (general_drawn g' <-> general_drawn g) /\
  (forall x, general_optimal_end g' x <-> general_optimal_end g x) /\
  (forall P, general_greedy_wins g' P <-> general_greedy_wins g P) /\
  (general_greedy_drawn g' <-> general_greedy_drawn g) /\
  (forall x, general_greedy_end g' x <-> general_greedy_end g x) /\
  (forall n x, general_room g' n (c ^^ exponent g (whose g (Pos.to_nat n)) * x) <-> general_room g n x).

Lemma scaled_games : same_but_for_scale.
Proof.
  split; [exact wins_scaled |]; split; [unfold general_drawn; now rewrite !wins_scaled |]; split.
  { assert (W : forall P N, wins_by g' P N <-> wins_by g P N) by (intros; apply forces_scaled).
    intros x; unfold general_optimal_end, least; now setoid_rewrite W. }
  split; [intros P | split; [| split; [intros x | intros n x]]]; apply greedy_play_scaled; intros a b a' b' Ea Eb;
    try now setoid_rewrite (loses_scaled _ _ _ _ Ea Eb).
  - now apply endless_scaled.
  - apply some_position; try easy; intros h; rewrite turn_scaled, mover_scaled, sum_scaled, scaled_caps, same_exponents.
    unfold mover; pose proof (power_pos c (exponent g (whose g (turn h))) Hc); split; intros [<- ?]; split; easy || nra.
Qed.
End Scaling.

Theorem mu_scales_away p q lambda alpha mu beta F : 0 < q -> 0 < mu ->
  same_but_for_scale (power_game p q (lambda / mu ^^ (p / q)) alpha 1 beta F) (power_game p q lambda alpha mu beta F)
    (mu ^^ (1 / q)).
Proof.
  intros Hq Hmu; apply scaled_games; try easy; [now apply power_pos |].
  pose proof (power_pos mu (p / q) Hmu); intros [] n; cbn [power_game game_of cap exponent].
  - rewrite power_power; replace (1 / q * p) with (p / q) by (field; lra); field; lra.
  - rewrite power_of_root by lra; ring.
Qed.
