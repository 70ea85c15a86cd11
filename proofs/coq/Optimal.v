(* Optimal play: who wins, how, and on which turn.

   The argument is the same for p <= q and p >= q.  It needs only a pair of
   deadlines that both players can enforce, which Deadlines.v provides. *)
Set Warnings "-deprecated".
From Coq Require Import Reals Lra Lia.
From Ineko Require Import Rules Statements Power Budgets Deadlines.
Open Scope R_scope.

(* The strategies [alice_best] and [bazza_best] enforce the deadlines. *)
Record solution p q lambda (alice_best bazza_best : strategy -> Prop)
    (alice_deadline bazza_deadline : nat -> Prop) : Prop := {
  alice_best_exists : exists a, alice_best a;
  bazza_best_exists : exists b, bazza_best b;
  alice_best_enforces a : alice_best a ->
    lawful p q lambda a /\ alice_enforces p q lambda a alice_deadline bazza_deadline;
  bazza_best_enforces b : bazza_best b ->
    lawful p q lambda b /\ bazza_enforces p q lambda b bazza_deadline alice_deadline;
  alice_deadline_exists : (exists n, alice_deadline n) <-> lambda < threshold p q;
  bazza_deadline_exists : (exists n, bazza_deadline n) <-> lambda > threshold p q;
  deadlines_positive : ~ alice_deadline 0%nat /\ ~ bazza_deadline 0%nat }.

(* Lawful play ends by any turn on which the mover is sure to be stuck. *)
Lemma play_ends_by p q lambda a b n : lawful p q lambda a -> lawful p q lambda b ->
  (forall h, occurs p q lambda a b h -> turn h = S n -> stuck p q lambda h) ->
  exists P m, (m <= S n)%nat /\ loses p q lambda P a b m.
Proof.
  intros Ha Hb H.
  destruct (play_reaches p q lambda a b n Ha Hb) as [(h & O & <-) | (P & m & ? & ?)].
  - exists (mover h), (turn h); split; [reflexivity | exists h; auto].
  - exists P, m; auto.
Qed.

Section Solved.
Context {p q lambda : R} {alice_best bazza_best : strategy -> Prop}
  {alice_deadline bazza_deadline : nat -> Prop}.
Hypothesis solved : solution p q lambda alice_best bazza_best alice_deadline bazza_deadline.
Notation L := (threshold p q).
Notation loses := (loses p q lambda).
Notation lawful := (lawful p q lambda).

Lemma alice_loses_late a b n : alice_best a -> loses Alice a b n -> alice_deadline n /\ lambda < L.
Proof.
  intros Ha H; destruct solved as [_ _ best _ late _ _].
  apply (best a Ha) in H; split; [| apply late]; eauto.
Qed.

Lemma bazza_loses_late a b n : bazza_best b -> loses Bazza a b n -> bazza_deadline n /\ lambda > L.
Proof.
  intros Hb H; destruct solved as [_ _ _ best _ late _].
  apply (best b Hb) in H; split; [| apply late]; eauto.
Qed.

(* The game is over by Bazza's deadline, and it is not Alice who has lost. *)
Lemma alice_wins_in_time a n : alice_best a -> bazza_deadline n ->
  lawful a /\ forall b, lawful b -> exists m, (m <= n)%nat /\ loses Bazza a b m.
Proof.
  intros Ha D; destruct solved as [_ _ best _ _ late [_ pos]], (best a Ha) as [La E].
  split; [assumption |]; intros b Lb; destruct n as [| n]; [easy |].
  destruct (play_ends_by p q lambda a b n La Lb) as ([|] & m & ? & H); [| | eauto].
  - intros h O T; apply (E b); congruence.
  - apply (alice_loses_late a b m Ha) in H; assert (lambda > L) by (apply late; eauto); lra.
Qed.

Lemma bazza_wins_in_time b n : bazza_best b -> alice_deadline n ->
  lawful b /\ forall a, lawful a -> exists m, (m <= n)%nat /\ loses Alice a b m.
Proof.
  intros Hb D; destruct solved as [_ _ _ best late _ [pos _]], (best b Hb) as [Lb E].
  split; [assumption |]; intros a La; destruct n as [| n]; [easy |].
  destruct (play_ends_by p q lambda a b n La Lb) as ([|] & m & ? & H); [| eauto |].
  - intros h O T; apply (E a); congruence.
  - apply (bazza_loses_late a b m Hb) in H; assert (lambda < L) by (apply late; eauto); lra.
Qed.

Lemma alice_best_plays_well a : alice_best a ->
  (lambda > L -> winning p q lambda Alice a) /\
  (lambda >= L -> forall b n, ~ loses Alice a b n).
Proof.
  intros Ha; split.
  - intros [n D]%solved; destruct (alice_wins_in_time a n Ha D) as [La W].
    split; [assumption |]; intros b (m & _ & H)%W; now exists m.
  - intros C b n H%(alice_loses_late a b n Ha); lra.
Qed.

Lemma bazza_best_plays_well b : bazza_best b ->
  (lambda < L -> winning p q lambda Bazza b) /\
  (lambda <= L -> forall a n, ~ loses Bazza a b n).
Proof.
  intros Hb; split.
  - intros [n D]%solved; destruct (bazza_wins_in_time b n Hb D) as [Lb W].
    split; [assumption |]; intros a (m & _ & H)%W; now exists m.
  - intros C a n H%(bazza_loses_late a b n Hb); lra.
Qed.

(* A winning strategy must beat the opponent's best one too. *)
Lemma solved_outcome :
  (wins p q lambda Alice <-> lambda > L) /\ (wins p q lambda Bazza <-> lambda < L).
Proof.
  destruct solved as [[a Ha] [b Hb] La Lb _ _ _]; repeat split.
  - intros (s & _ & W); destruct (W b) as [n H]; [now apply Lb |].
    now apply (bazza_loses_late s b n).
  - exists a; now apply alice_best_plays_well.
  - intros (s & _ & W); destruct (W a) as [n H]; [now apply La |].
    now apply (alice_loses_late a s n).
  - exists b; now apply bazza_best_plays_well.
Qed.

(* The first deadline can be met, and the best defence lasts until then. *)
Lemma alice_last_turn : lambda > L ->
  exists n, least bazza_deadline n /\ least (wins_by p q lambda Alice) n.
Proof.
  intros [n0 [n first]%least_exists]%solved; exists n; split; [assumption |].
  destruct solved as [[a Ha] [b Hb] _ Lb _ _ _], first as [D first]; split.
  - exists a; now apply alice_wins_in_time.
  - intros N (s & _ & W); destruct (W b) as (m & ? & H); [now apply Lb |].
    apply (bazza_loses_late s b m Hb) in H as [H%first _]; lia.
Qed.

Lemma bazza_last_turn : lambda < L ->
  exists n, least alice_deadline n /\ least (wins_by p q lambda Bazza) n.
Proof.
  intros [n0 [n first]%least_exists]%solved; exists n; split; [assumption |].
  destruct solved as [[a Ha] [b Hb] La _ _ _ _], first as [D first]; split.
  - exists b; now apply bazza_wins_in_time.
  - intros N (s & _ & W); destruct (W a) as (m & ? & H); [now apply La |].
    apply (alice_loses_late a s m Ha) in H as [H%first _]; lia.
Qed.
End Solved.

Lemma solution_le p q lambda : 0 < p -> 0 < q -> 0 < lambda -> p <= q ->
  solution p q lambda (patient p q lambda) (greedy p q lambda)
    (alice_deadline_le p q lambda) (bazza_deadline_le p q lambda).
Proof.
  intros Hp Hq Hl Hpq; split;
    eauto using patient_move_patient, greedy_move_greedy, patient_lawful, greedy_lawful,
      patient_alice_enforces, greedy_bazza_enforces,
      alice_deadline_le_exists, bazza_deadline_le_exists.
  split; intros [[k E] D]; [lia | simpl in D; lra].
Qed.

Lemma solution_ge p q lambda : 0 < p -> 0 < q -> 0 < lambda -> p >= q ->
  solution p q lambda (greedy p q lambda) (patient p q lambda)
    (alice_deadline_ge p q lambda) (bazza_deadline_ge p q lambda).
Proof.
  intros Hp Hq Hl Hpq%Rge_le; split;
    eauto using patient_move_patient, greedy_move_greedy, patient_lawful, greedy_lawful,
      greedy_alice_enforces, patient_bazza_enforces,
      alice_deadline_ge_exists, bazza_deadline_ge_exists.
  split; intros ([| k] & E & D); try lia; simpl in D.
  pose proof (power_le lambda (2 * lambda) _ (ratio_pos q p Hq Hp)); lra.
Qed.

Theorem optimal_outcome_holds : optimal_outcome.
Proof.
  intros p q lambda Hp Hq Hl; destruct (Rle_dec p q) as [C | C].
  - exact (solved_outcome (solution_le p q lambda Hp Hq Hl C)).
  - exact (solved_outcome (solution_ge p q lambda Hp Hq Hl ltac:(lra))).
Qed.

Theorem winning_strategies_holds : winning_strategies.
Proof.
  intros p q lambda Hp Hq Hl L.
  pose proof (solution_le p q lambda Hp Hq Hl) as le.
  pose proof (solution_ge p q lambda Hp Hq Hl) as ge.
  split; intros s [[C H] | [C H]].
  - exact (alice_best_plays_well (le C) s H).
  - exact (alice_best_plays_well (ge C) s H).
  - exact (bazza_best_plays_well (le C) s H).
  - exact (bazza_best_plays_well (ge C) s H).
Qed.

Theorem optimal_last_turn_holds : optimal_last_turn.
Proof.
  intros p q lambda Hp Hq Hl.
  pose proof (solution_le p q lambda Hp Hq Hl) as le.
  pose proof (solution_ge p q lambda Hp Hq Hl) as ge.
  repeat split; intros C.
  - exact (alice_last_turn (le C)).
  - exact (bazza_last_turn (le C)).
  - exact (alice_last_turn (ge C)).
  - exact (bazza_last_turn (ge C)).
Qed.
