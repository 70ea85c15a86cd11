(* When the quantities of GeneralLanguage.v are defined, and what they then are. *)
Set Warnings "-deprecated".
From Coq Require Import Reals List Lra Lia.
From Ineko Require Import Rules Statements Language Power Budgets Syntax.
From Ineko Require Import GeneralRules GeneralStatements GeneralPlays GeneralGreedy GeneralLanguage.
Open Scope R_scope.

Definition won_by P := match P with Alice => AliceWins | Bazza => BazzaWins end.

Lemma optimal_won v P : answered v (GeneralOptimal (won_by P)) = wins (game_in v) P.
Proof. now destruct P. Qed.
Lemma greedy_won v P : answered v (GeneralGreedy (won_by P)) = general_greedy_wins (game_in v) P.
Proof. now destruct P. Qed.

Lemma game_in_positive v : 0 < v 0%nat -> 0 < v 1%nat -> positive_exponents (game_in v).
Proof. now intros ? ? []. Qed.

Section Game.
Variable g : game.

(** * Optimal play *)

Lemma wins_in_time P N : wins_by g P N -> wins g P.
Proof. apply verdicts_agree_holds. Qed.

Lemma one_winner P Q : wins g P -> wins g Q -> P = Q.
Proof. intros A B; destruct (either Q P) as [| ->]; [easy | now apply (verdicts_agree_holds g P) in B]. Qed.

Lemma optimal_ends_by P N : wins_by g P N -> defined (general_optimal_end g) /\ the (general_optimal_end g) <= INR N.
Proof.
  intros W; destruct (least_exists _ _ W) as [n L].
  destruct (the_only (general_optimal_end g) (INR n)) as [D ->]; [now exists P, n | | split; [easy | now apply le_INR, L]].
  intros y (Q & m & -> & M); rewrite (one_winner Q P) in M by (eapply wins_in_time; apply M || apply W).
  f_equal; exact (least_unique _ _ _ L M).
Qed.

Lemma optimal_end_reached : defined (general_optimal_end g) ->
  exists P n, the (general_optimal_end g) = INR n /\ wins_by g P n.
Proof. intros (P & n & E & W & _)%the_fits; eauto. Qed.

Lemma optimal_end_of P : wins g P -> defined (general_optimal_end g) ->
  exists n, the (general_optimal_end g) = INR n /\ wins_by g P n.
Proof. intros W (Q & n & E & B)%optimal_end_reached; rewrite (one_winner P Q); eauto using wins_in_time. Qed.

Lemma optimal_lasts P N : lasts_until g P N -> wins g (other P) -> defined (general_optimal_end g) ->
  INR N <= the (general_optimal_end g).
Proof.
  intros L W (n & -> & B)%(optimal_end_of _ W); apply le_INR.
  apply (proj1 (proj2 (verdicts_agree_holds g (other P))) _ _ B); now rewrite other_other.
Qed.

(** * Greedy play *)

Definition reaches n := forall m, (m < n)%nat -> 0 <= room g m.
(* P wins because the other's room on turn n is the first that is negative. *)
Definition outlasts P n := whose g n = other P /\ room g n < 0 /\ reaches n.

Lemma reaches_1 : reaches 1.
Proof. intros [| m] M; [simpl; lra | lia]. Qed.
Lemma reaches_S n : reaches (S n) <-> reaches n /\ 0 <= room g n.
Proof.
  split; [intros H; split; [intros m M |]; apply H; lia |].
  intros [H ?] m M; destruct (Nat.eq_dec m n) as [-> |]; [easy | apply H; lia].
Qed.

Lemma outlasts_once P Q m n : outlasts P m -> outlasts Q n -> m = n /\ P = Q.
Proof.
  intros (W & A & B) (W' & A' & B'); assert (m = n) as ->.
  { destruct (Nat.lt_total m n) as [?%B' | [| ?%B]]; easy || lra. }
  split; [easy | rewrite W in W'; now destruct P, Q].
Qed.

Hypothesis positive : positive_exponents g.

Lemma in_some_greedy_play A : in_general_greedy_play g A -> exists s, greedy g s /\ A s s.
Proof. destruct (general_strategies_exist_holds g positive) as [(s & G & _) _]; eauto. Qed.

Lemma outlasts_loses P a b n : greedy g a -> greedy g b -> loses g (other P) a b n <-> outlasts P n.
Proof. intros A B; apply (greedy_rooms_holds g a b positive A B). Qed.

Lemma greedy_wins_rooms P : general_greedy_wins g P <-> exists n, outlasts P n.
Proof.
  split; [intros (s & G & n & L)%in_some_greedy_play | intros [n L] a b A B]; exists n;
    [now apply (outlasts_loses P s s) | now apply outlasts_loses].
Qed.

Lemma greedy_drawn_rooms : general_greedy_drawn g <-> forall n, 0 <= room g n.
Proof.
  split; [intros (s & G & E)%in_some_greedy_play | intros E a b A B];
    [now apply (greedy_rooms_holds g s s positive G G) | now apply (greedy_rooms_holds g a b positive A B)].
Qed.

(* So a draw, which is endless play, is just a game that neither wins. *)
Lemma greedy_drawn_neither : general_greedy_drawn g <-> forall P, ~ general_greedy_wins g P.
Proof.
  rewrite greedy_drawn_rooms; split; [intros E P (n & _ & N & _)%greedy_wins_rooms; specialize (E n); lra |].
  intros H n; apply Rnot_lt_le; intros (m & _ & N)%first_negative.
  apply (H (other (whose g m))), greedy_wins_rooms; exists m; split; [now rewrite other_other | easy].
Qed.

Lemma greedy_end_fits x : general_greedy_end g x -> exists P n, x = INR n /\ outlasts P n.
Proof.
  intros (s & G & P & n & E & L)%in_some_greedy_play; exists (other P), n; split; [easy |].
  apply (outlasts_loses _ s s n G G); now rewrite other_other.
Qed.

Lemma greedy_ends_on P n : outlasts P n -> defined (general_greedy_end g) /\ the (general_greedy_end g) = INR n.
Proof.
  intros O; apply the_only.
  - intros a b A B; exists (other P), n; split; [easy | now apply outlasts_loses].
  - intros y (Q & m & -> & O')%greedy_end_fits; f_equal; now apply (outlasts_once P Q).
Qed.

Lemma room_is k : reaches (Pos.to_nat k) -> defined (general_room g k) /\ the (general_room g k) = room g (Pos.to_nat k).
Proof.
  intros H; apply the_only.
  - intros a b A B; destruct (greedy_reaches g a b positive A B (Pos.to_nat k - 1)) as (h & O & L); [intros; apply H; lia |].
    assert (T : turn h = Pos.to_nat k) by (unfold turn; lia).
    exists h; rewrite <- T; repeat split; [easy | symmetry; now apply (greedy_invariant g a b)].
  - intros y (s & G & h & O & <- & ->)%in_some_greedy_play; symmetry; now apply (greedy_invariant g s s).
Qed.

(** * A question has one answer *)

Lemma greedy_outcomes_differ :
  ~ (general_greedy_wins g Alice /\ general_greedy_wins g Bazza) /\
  forall P, ~ (general_greedy_drawn g /\ general_greedy_wins g P).
Proof.
  split; [| intros P [D W]; revert W; now apply greedy_drawn_neither].
  intros [[m A]%greedy_wins_rooms [n B]%greedy_wins_rooms]; now destruct (outlasts_once _ _ _ _ A B).
Qed.
End Game.
