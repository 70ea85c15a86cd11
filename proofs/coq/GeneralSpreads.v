(* Lemmas A and B for the plans that a certificate can name, indexed by the spreader's moves and not by turns. *)
Set Warnings "-deprecated".
From Coq Require Import Reals Lra Lia Bool.
From Ineko Require Import Rules Power GeneralRules GeneralStatements GeneralPlays GeneralOptimal.
Open Scope R_scope.

Fixpoint sum_to (u : nat -> R) k := match k with O => 0 | S j => sum_to u j + u k end.

Lemma sum_to_ext u u' k : (forall j, (1 <= j <= k)%nat -> u j = u' j) -> sum_to u k = sum_to u' k.
Proof. induction k as [| k IH]; intros H; simpl; [easy | rewrite IH, H; try easy; [lia | intros; apply H; lia]]. Qed.
Lemma sum_to_times c u k : sum_to (fun j => c * u j) k = c * sum_to u k.
Proof. induction k; simpl; lra. Qed.

(** * Plans *)

Section Plans.
(* D k is his cap on his move number k. *)
Variables (D : nat -> R) (r : R).

(* The moves number i + 1 to K are even, and all others are greedy. *)
Definition even_move i K := (D K - D i) / INR (K - i).
Definition plan i K k := if (i <? k) && (k <=? K) then even_move i K else D k - D (k - 1).
Definition plan_worth i K := sum_to (fun k => plan i K k ^^ r).

Lemma plan_even i K k : (i < k <= K)%nat -> plan i K k = even_move i K.
Proof. unfold plan; destruct (Nat.ltb_spec i k), (Nat.leb_spec k K); easy || lia. Qed.
Lemma plan_greedy i K k : ~ (i < k <= K)%nat -> plan i K k = D k - D (k - 1).
Proof. unfold plan; destruct (Nat.ltb_spec i k), (Nat.leb_spec k K); easy || lia. Qed.

Lemma sum_even (f : R -> R) i K k : (i <= k <= K)%nat ->
  sum_to (fun j => f (plan i K j)) k = sum_to (fun j => f (plan 0 0 j)) i + INR (k - i) * f (even_move i K).
Proof.
  intros [I H]; induction I as [| k I IH].
  - rewrite Nat.sub_diag, Rmult_0_l, Rplus_0_r; apply sum_to_ext; intros; now rewrite !plan_greedy by lia.
  - cbn [sum_to]; rewrite IH, plan_even, Nat.sub_succ_l, S_INR by lia; ring.
Qed.

Hypotheses (D_0 : D 0%nat = 0) (D_rises : forall i k, (i <= k)%nat -> D i <= D k).

Lemma even_move_nonneg i K : (i < K)%nat -> 0 <= even_move i K.
Proof.
  intros H; apply Rmult_le_pos; [pose proof (D_rises i K ltac:(lia)); lra | apply Rlt_le, Rinv_0_lt_compat, lt_0_INR; lia].
Qed.

Lemma plan_nonneg i K k : 0 <= plan i K k.
Proof.
  assert ((i < k <= K)%nat \/ ~ (i < k <= K)%nat) as [H | H] by lia; [rewrite plan_even by easy; apply even_move_nonneg; lia |].
  rewrite plan_greedy by easy; pose proof (D_rises (k - 1) k ltac:(lia)); lra.
Qed.

Lemma total_even i K k : (i <= k <= K)%nat -> sum_to (plan i K) k = D i + INR (k - i) * even_move i K.
Proof.
  intros H; rewrite (sum_even (fun x => x) i K k H : sum_to (plan i K) k = _); f_equal; clear H.
  induction i as [| i IH]; [easy | cbn [sum_to]; rewrite IH, plan_greedy by lia; replace (S i - 1)%nat with i by lia; ring].
Qed.

(* Except among the even moves, he is at his cap. *)
Lemma total_full i K k : ~ (i < k < K)%nat -> sum_to (plan i K) k = D k.
Proof.
  induction k as [| k IH]; [easy |]; intros H; assert ((i < S k)%nat /\ S k = K \/ ~ (i < S k <= K)%nat) as [[? <-] | ?] by lia.
  - rewrite total_even by lia; unfold even_move; field; apply not_0_INR; lia.
  - cbn [sum_to]; rewrite IH, plan_greedy by lia; replace (S k - 1)%nat with k by lia; ring.
Qed.

Lemma level_worth i K k : r = 1 -> ~ (i < k < K)%nat -> plan_worth i K k = D k.
Proof. intros E H; rewrite <- (total_full i K k H); apply sum_to_ext; intros; rewrite E; apply power_1_r, plan_nonneg. Qed.
End Plans.

(** * The lemmas *)

(* The turn of his move number k, if F starts.  It is 0 for k = 0. *)
Definition his_turn F he k := (2 * k - if same_player F he then 1 else 0)%nat.
Ltac turns := unfold his_turn in *; repeat destruct same_player; lia.

Lemma his_turns g he n : turn_of g he n <-> exists k, (1 <= k)%nat /\ n = his_turn (first g) he k.
Proof.
  assert (W : whose g n = he <-> exists k, (n + (if same_player (first g) he then 1 else 0) = 2 * k)%nat).
  { unfold whose; destruct (Nat.Even_or_Odd n) as [[k ->] | [k ->]]; [| rewrite Nat.add_1_r, Nat.odd_succ, Nat.even_mul];
      rewrite ?Nat.odd_mul; destruct (first g), he; cbn -[Nat.mul Nat.add]; (split; [intros E | intros [j E]]);
      try easy; try lia; solve [exists k; lia | exists (S k); lia]. }
  unfold turn_of; rewrite W; split; [intros [? [k ?]] | intros (k & ? & ?); split; [turns |]]; exists k; turns.
Qed.

(* P is not beaten before turn N, and has won by then if that turn is the other's. *)
Definition prevails g P N := lasts_until g P N /\ (whose g N = other P -> wins_by g P N).

Section Lemmas.
Variables (g : game) (he : player) (c : R) (D : nat -> R).
Notation she := (other he).
Notation t := (his_turn (first g) he).
Notation r := (rho g he).
Hypotheses (roles : spreader g he) (Hc : 0 < c) (his_cap : forall k, cap g he (t k) = c * D k).
Hypotheses (D_0 : D 0%nat = 0) (D_rises : forall i k, (i <= k)%nat -> D i <= D k).

Lemma his_move k : (1 <= k)%nat -> turn_of g he (t k).
Proof. intros; apply his_turns; eauto. Qed.

Definition by_turn (u : nat -> R) n := c * u (Nat.div2 (S n)).

Lemma by_turn_at u k : by_turn u (t k) = c * u k.
Proof. unfold by_turn; do 2 f_equal; pose proof (Nat.div2_odd (S (t k))); destruct Nat.odd; cbn [Nat.b2n] in *; turns. Qed.

Lemma total_by_moves v k : total g he v (t k) = sum_to (fun j => v (t j)) k.
Proof.
  induction k as [| k IH]; [easy |]; rewrite total_step by (apply his_move; lia).
  replace (t (S k) - 2)%nat with (t k) by turns; now rewrite IH.
Qed.

Lemma total_plan u k : total g he (by_turn u) (t k) = c * sum_to u k.
Proof. rewrite total_by_moves, <- sum_to_times; apply sum_to_ext; intros; apply by_turn_at. Qed.

Lemma worth_plan i K k : worth g he (by_turn (plan D i K)) (t k) = c ^^ r * plan_worth D r i K k.
Proof.
  unfold worth, plan_worth; rewrite total_by_moves, <- sum_to_times; apply sum_to_ext; intros.
  rewrite by_turn_at; apply power_mult; [lra | now apply plan_nonneg].
Qed.

Lemma by_turn_nonneg i K n : 0 <= by_turn (plan D i K) n.
Proof. apply Rmult_le_pos; [lra | now apply plan_nonneg]. Qed.

(* His first k moves cannot be worth more than M. *)
Definition at_best k M := spreads_at_most g he (t k) (c ^^ r * M).

Lemma best_plan i K k : (1 <= k)%nat -> ~ (i < k < K)%nat ->
  (forall j, (1 <= j < k)%nat -> ~ (i < j < K)%nat -> plan D i K j <= plan D i K (S j)) -> at_best k (plan_worth D r i K k).
Proof.
  intros H full rises; unfold at_best; rewrite <- worth_plan; apply tangent_bound_holds; auto using his_move, by_turn_nonneg.
  - intros n (j & J & ->)%his_turns N; replace (t j + 2)%nat with (t (S j)) by turns; rewrite !by_turn_at.
    assert ((i < j < K)%nat \/ ~ (i < j < K)%nat) as [E | E] by lia; [left; now rewrite !plan_even by lia | right].
    rewrite total_plan, total_full, his_cap by easy; split; [apply Rmult_le_compat_l, rises; [lra | turns | easy] | lra].
  - rewrite total_plan, total_full, his_cap by easy; lra.
Qed.

Lemma best_even i k : (i < k)%nat -> (i = 0%nat \/ i = 1%nat /\ D 1%nat <= even_move D 1 k) -> at_best k (plan_worth D r i k k).
Proof.
  intros H I; apply best_plan; try lia; intros j J E; destruct I as [-> | [-> I]]; [lia |].
  replace j with 1%nat by lia; rewrite plan_greedy, plan_even by lia; simpl; lra.
Qed.

Lemma best_greedy k : (1 <= k)%nat -> r = 1 \/ (forall j, (1 <= j)%nat -> D j - D (j - 1)%nat <= D (S j) - D j) ->
  at_best k (plan_worth D r 0 0 k).
Proof.
  intros H [L | convex].
  - rewrite level_worth, <- (level_worth D r D_0 D_rises 0 k) by (easy || lia); apply best_even; auto.
  - apply best_plan; try lia; intros j J _; rewrite !plan_greedy by lia; replace (S j - 1)%nat with j by lia; now apply convex.
Qed.

Theorem patient_prevails N : (2 <= N)%nat -> 0 <= cap g she 1 ->
  (forall k, (1 <= k)%nat -> (t k + 1 < N)%nat -> exists M, at_best k M /\ c ^^ r * M <= cap g she (t k + 1)) ->
  (forall k, t k = N -> exists M, at_best k M /\ c ^^ r * M < cap g she (N - 1)) -> prevails g she N.
Proof.
  intros N2 start holds strikes.
  (* Before turn N, her own cap serves as the bound on his spread. *)
  pose (bounds last n := if n =? N then last else cap g she (S n)).
  assert (safe : forall last n, turn_of g she n -> (n < N)%nat ->
    spreads_at_most g he (n - 1) (bounds last (n - 1)%nat) /\ bounds last (n - 1)%nat <= cap g she n).
  { intros last [| n] [? W] ?; [lia |]; replace (S n - 1)%nat with n by lia; unfold bounds.
    destruct (Nat.eqb_spec n N); [lia | split; [| lra]]; destruct n as [| n]; [intros v _; exact start |].
    assert (turn_of g he (S n)) as (k & K & E)%his_turns by (split; [lia | now rewrite whose_pred, W, other_other]).
    destruct (holds k K) as (M & B & L); [lia |]; rewrite Nat.add_1_r in L; rewrite E; intros v V%B; lra. }
  split; [apply (lemma_A_holds g he (bounds 0) roles), safe | rewrite other_other; intros W].
  assert (turn_of g he N) as (k & _ & E)%his_turns by (split; [lia | easy]); destruct (strikes k (eq_sym E)) as (M & B & L).
  apply (proj1 (lemma_A_holds g he (bounds (c ^^ r * M)) roles) N (safe _)); unfold bounds; rewrite ?Nat.eqb_refl; try easy.
  - split; [lia | rewrite whose_pred; replace (S (N - 1)) with N by lia; now rewrite W].
  - now rewrite E.
Qed.

Theorem plan_prevails i K N : (2 <= N)%nat ->
  (forall k, (1 <= k)%nat -> (t k < N)%nat -> let W := c ^^ r * plan_worth D r i K k in
     ((i < k < K)%nat -> INR (k - i) * even_move D i K <= D k - D i) /\
     ((2 <= t k)%nat -> cap g she (t k - 1) <= W) /\ (S (t k) = N -> cap g she N < W)) -> prevails g he N.
Proof.
  intros N2 H; destruct (proj1 (lemma_B_holds g he (by_turn (plan D i K)) roles) N) as [lasts wins].
  - intros n (k & K1 & ->)%his_turns T; destruct (H k K1 T) as (fits & holds & _).
    rewrite total_plan, worth_plan, his_cap; repeat split; auto using by_turn_nonneg; apply Rmult_le_compat_l; [lra |].
    assert ((i < k < K)%nat \/ ~ (i < k < K)%nat) as [E | E] by lia; [| rewrite total_full by easy; lra].
    rewrite total_even by (easy || lia); specialize (fits E); lra.
  - split; [easy |]; intros W; apply wins; [split; [lia | easy] |].
    assert (turn_of g he (N - 1)) as (k & K1 & E)%his_turns.
    { split; [lia | rewrite whose_pred; replace (S (N - 1)) with N by lia; now rewrite W, other_other]. }
    rewrite E, worth_plan; apply (H k K1); lia.
Qed.
End Lemmas.
