(* Greedy against greedy: the rooms, and Theorem 6. *)
Set Warnings "-deprecated".
From Coq Require Import Reals List Lra Lia Classical.
From Ineko Require Import Rules Power.
From Ineko Require Import GeneralRules GeneralStatements GeneralPlays.
Open Scope R_scope.

Lemma room_S g n : room g (S n) =
  gain g (S n) - room g n ^^ (exponent g (whose g (S n)) / exponent g (whose g n)).
Proof. reflexivity. Qed.

Section Greedy.
Variables (g : game) (a b : strategy).
Hypotheses (positive : positive_exponents g) (Ga : greedy g a) (Gb : greedy g b).

Lemma greedy_invariant h : occurs g a b h ->
  budget g h = room g (turn h) /\ (forall m, (m < turn h)%nat -> 0 <= room g m) /\
  sum_pow (exponent g (other (mover g h))) h =
    match length h with O => 0 | n => cap g (other (mover g h)) n end.
Proof.
  induction 1 as [| h x _ (B & earlier & last) L E].
  - split; [| split; [| reflexivity]].
    + unfold budget, mover, turn; cbn [length]; rewrite room_S; cbn [room]; rewrite power_0_l.
      reflexivity || (unfold gain; simpl; ring).
    + intros [| m]; [simpl; lra | unfold turn; simpl; lia].
  - assert (St : ~ stuck g h) by (intros St; exact (St x L)).
    assert (X : x = greedy_move g h)
      by (rewrite E; destruct (mover g h); auto using greedy_largest).
    pose proof (greedy_spends g positive h St) as spends; rewrite <- X in spends.
    rewrite stuck_budget in St; split; [| split].
    + change (turn (x :: h)) with (S (turn h)); rewrite room_S, <- B, <- spends.
      fold (mover g h); rewrite power_ratio by apply positive.
      unfold budget, gain; rewrite mover_cons, whose_S; fold (mover g h); cbn [sum_pow].
      rewrite last; unfold turn; cbn [length]; destruct (length h); cbn [Nat.leb Nat.sub]; ring.
    + intros m Hm; destruct (Nat.eq_dec m (turn h)) as [-> |]; [lra |].
      apply earlier; unfold turn in *; simpl in Hm; lia.
    + rewrite mover_cons, other_other; unfold budget, turn in spends; cbn [sum_pow length]; lra.
Qed.

Lemma greedy_reaches n : (forall m, (m <= n)%nat -> 0 <= room g m) ->
  exists h, occurs g a b h /\ length h = n.
Proof.
  intros rooms; destruct (play_reaches g Alice a b n) as (h & H & [E | [E S]]);
    eauto using greedy_lawful.
  apply stuck_budget in S; apply greedy_invariant in H as [B _]; specialize (rooms (turn h) E); lra.
Qed.
End Greedy.

Theorem greedy_rooms_holds : greedy_rooms.
Proof.
  intros g a b pos Ga Gb; pose proof (greedy_invariant g a b pos Ga Gb) as I; split; split.
  - intros (h & (B & ? & _)%I & <- & W & S%stuck_budget); now rewrite <- B.
  - intros (W & neg & rooms); destruct n as [| n]; [simpl in neg; lra |].
    destruct (greedy_reaches g a b pos Ga Gb n) as (h & H & <-); [intros; apply rooms; lia |].
    exists h; repeat split; auto; apply stuck_budget; now destruct (I h H) as [-> _].
  - intros E n; destruct (E n) as (h & H%I & <-); apply H; auto.
  - intros rooms n; apply greedy_reaches; auto.
Qed.

Lemma first_negative (f : nat -> R) n : f n < 0 ->
  exists m, (m <= n)%nat /\ f m < 0 /\ forall k, (k < m)%nat -> 0 <= f k.
Proof.
  induction n as [n IH] using lt_wf_ind; intros H.
  destruct (classic (exists k, (k < n)%nat /\ f k < 0)) as [(k & Hk & neg) | none].
  - destruct (IH k Hk neg) as (m & ? & ?); exists m; split; [lia | assumption].
  - exists n; repeat split; auto; intros k Hk; apply Rnot_lt_le; eauto.
Qed.

(* P's rooms are larger in g', and the other's are smaller. *)
Lemma greedy_compare P g g' a b a' b' n : positive_exponents g ->
  exponent g' = exponent g -> whose g' = whose g ->
  (forall n, turn_of g P n -> gain g n <= gain g' n) ->
  (forall n, turn_of g (other P) n -> gain g' n <= gain g n) ->
  greedy g a -> greedy g b -> greedy g' a' -> greedy g' b' ->
  loses g (other P) a b n -> exists m, (m <= n)%nat /\ loses g' (other P) a' b' m.
Proof.
  intros pos EE EW more less Ga Gb Ga' Gb'.
  assert (pos' : positive_exponents g') by (intros X; now rewrite EE).
  assert (I : forall k, (whose g k = P -> room g k <= room g' k) /\
                        (whose g k = other P -> room g' k <= room g k)).
  { induction k as [| k [up down]]; [simpl; lra |]; rewrite !room_S, EE, EW.
    assert (r : 0 < exponent g (whose g (S k)) / exponent g (whose g k)) by now apply ratio_pos.
    rewrite (whose_pred g k) in up, down; split; intros W.
    - pose proof (power_le _ _ _ r (down ltac:(now rewrite W))).
      specialize (more (S k) ltac:(split; [lia | easy])); lra.
    - pose proof (power_le _ _ _ r (up ltac:(now rewrite W, other_other))).
      specialize (less (S k) ltac:(split; [lia | easy])); lra. }
  intros (W & neg & rooms)%(greedy_rooms_holds g a b pos Ga Gb).
  destruct (first_negative (room g') n) as (m & Hm & neg' & rooms'); [apply I in W; lra |].
  exists m; split; [assumption |]; apply (greedy_rooms_holds g' a' b' pos' Ga' Gb'); rewrite EW.
  split; [| auto]; destruct (Nat.eq_dec m n) as [-> |]; [assumption |].
  destruct (either (whose g m) P) as [C%I |]; [| assumption]; specialize (rooms m ltac:(lia)); lra.
Qed.

Theorem greedy_monotone_holds : greedy_monotone.
Proof.
  intros p q A A' B B' F Hp Hq g g' HA HB a b a' b' n Ga Gb Ga' Gb'; split.
  - apply (greedy_compare Alice); auto; now intros [|].
  - apply (greedy_compare Bazza); auto; now intros [|].
Qed.

Theorem theorem_6_holds : theorem_6.
Proof.
  intros p q l l' alpha mu beta F Hp Hq Ha Hl; apply greedy_monotone_holds; auto;
    intros n [_ W]; unfold gain, whose in *; cbn [first game_of] in *; rewrite W; cbn [cap game_of].
  2: lra.
  pose proof (power_nonneg (INR n) alpha); destruct (Nat.leb_spec n 2); [nra |].
  assert (INR (n - 2) ^^ alpha <= INR n ^^ alpha); [| nra].
  assert (0 < INR (n - 2) <= INR n) by (split; [apply lt_0_INR | apply le_INR]; lia).
  rewrite !power_Rpower by lra; now apply Rle_Rpower_l.
Qed.
