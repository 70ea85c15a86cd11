(* Lemmas A and B, and the tangent bound. *)
Set Warnings "-deprecated".
From Coq Require Import Reals List Lra Lia Classical.
From Ineko Require Import Rules Power.
From Ineko Require Import GeneralRules GeneralStatements GeneralPlays.
Open Scope R_scope.

Section Spreads.
Variables (g : game) (he : player).
Notation she := (other he).
Notation total := (total g he).
Notation worth := (worth g he).
Notation spread := (spread g he).
Notation rho := (rho g he).
Notation Q := (sum_pow (exponent g he)).
Notation P := (sum_pow (exponent g she)).

Lemma total_his v n : whose g (S n) = he -> total v (S n) = total v n + v (S n).
Proof. intros W; cbn [GeneralStatements.total]; now rewrite W, if_same. Qed.
Lemma total_hers v n : whose g (S n) = she -> total v (S n) = total v n.
Proof. intros W; cbn [GeneralStatements.total]; rewrite W, if_other; ring. Qed.
Lemma total_ext v v' N : (forall n, (n <= N)%nat -> v n = v' n) -> total v N = total v' N.
Proof. induction N; intros H; cbn [GeneralStatements.total]; now rewrite ?IHN, ?H by auto. Qed.

(* His turns are 1, 3, 5, ... or 2, 4, 6, ...; n - 2 is 0 on the first of them. *)
Lemma total_step v n : turn_of g he n -> total v n = total v (n - 2) + v n.
Proof.
  intros [H W]; destruct n as [| [| n]]; [lia | now apply total_his |].
  replace (S (S n) - 2)%nat with n by lia.
  rewrite total_his, total_hers; auto; now rewrite whose_pred, W.
Qed.
Lemma turn_back n : turn_of g he n -> (n - 2 = 0)%nat \/ turn_of g he (n - 2) /\ (n - 2 + 2 = n)%nat.
Proof.
  intros [_ W]; destruct n as [| [| [| n]]]; auto; rewrite whose_SS in W.
  right; repeat split; [lia | exact W | lia].
Qed.

Hypothesis roles : spreader g he.

Lemma positive : positive_exponents g.
Proof. intros X; destruct roles, (either X he) as [-> | ->]; lra. Qed.
Lemma rho_range : 0 < rho <= 1.
Proof. now apply ratio_le_1; apply roles. Qed.
Lemma her_cost x : (x ^^ exponent g he) ^^ rho = x ^^ exponent g she.
Proof. apply power_ratio, positive. Qed.

(** Lemma A *)

Definition reached n x y := exists v, spread v n /\ total v n = x /\ worth v n = y.

Lemma reached_hers n x y : whose g (S n) = she -> reached n x y -> reached (S n) x y.
Proof.
  intros W (v & H & ?); exists v; unfold GeneralStatements.worth; rewrite !total_hers by assumption.
  split; [| assumption]; intros m T Hm; apply H; [assumption |].
  destruct (Nat.eq_dec m (S n)) as [-> |]; [| lia].
  destruct T as [_ T]; rewrite W in T; now apply other_neq in T.
Qed.

Lemma reached_his n x y m : whose g (S n) = he -> reached n x y ->
  m ^^ exponent g he + x <= cap g he (S n) ->
  reached (S n) (m ^^ exponent g he + x) (m ^^ exponent g she + y).
Proof.
  intros W (v & H & <- & <-) fits.
  set (v' k := if (k <=? n)%nat then v k else m ^^ exponent g he).
  assert (old : forall k, (k <= n)%nat -> v' k = v k)
    by (intros k E%Nat.leb_le; unfold v'; now rewrite E).
  assert (new : v' (S n) = m ^^ exponent g he)
    by (unfold v'; destruct (Nat.leb_spec (S n) n); [lia | easy]).
  assert (T : total v' (S n) = m ^^ exponent g he + total v n)
    by (rewrite total_his, new, (total_ext v' v) by assumption; ring).
  exists v'; split; [| split; [assumption |]].
  - intros k Tk Hk; destruct (Nat.eq_dec k (S n)) as [-> |].
    + rewrite T, new; auto using power_nonneg.
    + rewrite old, (total_ext v' v) by (intros; try apply old; lia); apply H; [easy | lia].
  - unfold GeneralStatements.worth; rewrite total_his, new, her_cost, Rplus_comm by assumption.
    f_equal; apply total_ext; intros; now rewrite old.
Qed.

(* Until she strikes, the play is a spread. *)
Lemma patient_invariant t h : plays g she (patient_move g) t h ->
  reached (length h) (Q h) (P h) \/ (mover g h = he /\ stuck g h).
Proof.
  induction h as [| x h IH].
  - left; exists (fun _ => 0); split; [intros n [? _] ?; simpl in *; lia | easy].
  - intros ([H | [_ S]]%IH & L & E)%plays_cons; [| now apply S in L].
    destruct (either (mover g h) he) as [W | W].
    + left; destruct L as [_ L]; rewrite W in L; now apply reached_his.
    + rewrite W, if_same in E; unfold patient_move in E; destruct Rlt_dec; subst x.
      * right; now rewrite mover_cons, W, other_other, stuck_budget.
      * left; cbn [sum_pow length]; rewrite !power_0_l, !Rplus_0_l; now apply reached_hers.
Qed.

Lemma patient_waiting t h : plays g she (patient_move g) t h -> mover g h = she ->
  reached (length h) (Q h) (P h).
Proof. intros [H | [-> _]]%patient_invariant W; [assumption | now destruct he]. Qed.

Lemma patient_safe (M : nat -> R) N : (forall n, turn_of g she n -> (n < N)%nat ->
    spreads_at_most g he (n - 1) (M (n - 1)%nat) /\ M (n - 1)%nat <= cap g she n) ->
  safe_before g she (patient_move g) N.
Proof.
  intros safe t h H W T; destruct (safe _ (turn_of_mover _ _ _ W) T) as [bound fits].
  replace (turn h - 1)%nat with (length h) in * by (unfold turn; lia).
  destruct (patient_waiting t h H W) as (v & V%bound & _ & E).
  rewrite stuck_budget; unfold budget; rewrite W; lra.
Qed.

Lemma patient_strikes t h M : plays g she (patient_move g) t h -> turn_of g she (length h) ->
  spreads_at_most g he (turn h) M -> M < cap g she (length h) -> stuck g h.
Proof.
  destruct h as [| x h]; [intros _ [? _]; simpl in *; lia |].
  intros (H & L & E)%plays_cons [_ W] bound above; change (mover g h = she) in W.
  assert (W' : forall y, mover g (y :: h) = he) by (intros; now rewrite mover_cons, W, other_other).
  rewrite W, if_same in E; unfold patient_move in E; destruct Rlt_dec as [| free]; subst x;
    [now apply stuck_budget | exfalso].
  pose proof (greedy_spends g positive h (fun S => S _ L)) as spends.
  unfold budget in spends, free; rewrite W in spends; rewrite W' in free; cbn [sum_pow] in free.
  destruct (reached_his (S (length h)) (Q h) (P h) (greedy_move g h)) as (v & V%bound & _ & E).
  - exact (W' 0).
  - apply reached_hers; [exact W | now apply (patient_waiting t)].
  - unfold turn in free; simpl length in free; lra.
  - unfold turn in *; simpl length in *; lra.
Qed.

(** Lemma B *)

Section Plan.
Variables (e : nat -> R) (N : nat).
Definition follow := repair g (fun h => (total e (turn h) - Q h) ^^ (1 / exponent g he)).
Hypothesis safe : forall n, turn_of g he n -> (n < N)%nat ->
  0 <= e n /\ total e n <= cap g he n /\ ((2 <= n)%nat -> cap g she (n - 1) <= worth e n).

(* u is what she has just added to his sum. *)
Lemma plan_invariant t h : plays g he follow t h -> (turn h <= N)%nat -> exists u, 0 <= u /\
  Q h = total e (length h) + u /\ worth e (length h) + u ^^ rho <= P h /\
  (mover g h = she -> u = 0) /\ (mover g h = he -> (turn h < N)%nat -> u <= e (turn h)).
Proof.
  induction h as [| x h IH].
  - exists 0; rewrite power_0_l; repeat split; try (cbn; lra).
    intros W%turn_of_mover T; now apply safe.
  - intros (H & L & E)%plays_cons T; change (turn h < N)%nat in T.
    destruct (IH H) as (u & u0 & HQ & HP & hers & his); [lia |].
    pose proof (mover_cons g x h) as next; cbn [sum_pow length]; unfold GeneralStatements.worth in *.
    destruct (either (mover g h) he) as [W | W]; rewrite W, ?other_other in next.
    + specialize (his W T); destruct (safe _ (turn_of_mover _ _ _ W) T) as (_ & fits & _).
      pose proof (total_his e (length h) W) as step; fold (turn h) in step.
      assert (X : x ^^ exponent g he = e (turn h) - u).
      { rewrite E, W, if_same; unfold follow; rewrite repair_keeps.
        - rewrite power_of_root; [| apply positive |]; lra.
        - split; [apply power_nonneg |]; rewrite W; cbn [sum_pow].
          rewrite power_of_root; [| apply positive |]; lra. }
      pose proof (power_subadditive rho (e (turn h) - u) u rho_range ltac:(lra) u0) as sub.
      replace (e (turn h) - u + u) with (e (turn h)) in sub by ring.
      exists 0; rewrite power_0_l, <- her_cost, X, !total_his by exact W; fold (turn h).
      repeat split; try lra; rewrite next; now intros ?%other_neq.
    + rewrite (hers W), ?power_0_l in *; exists (x ^^ exponent g he).
      rewrite !total_hers, her_cost by exact W; repeat split; try lra; [apply power_nonneg | |].
      * rewrite next; now destruct he.
      * intros _ T'; destruct (safe _ (turn_of_mover _ _ _ next) T') as (e0 & _ & below).
        apply (power_le_inv _ _ rho (proj1 rho_range) e0); rewrite her_cost.
        destruct L as [_ L]; rewrite W in L; unfold turn in *; cbn [sum_pow length] in *.
        specialize (below ltac:(lia)); rewrite total_his, total_hers in below by assumption.
        change (S (S (length h)) - 1)%nat with (S (length h)) in below; lra.
Qed.

Lemma plan_safe : safe_before g he follow N.
Proof.
  intros t h H W T; destruct (plan_invariant t h H) as (u & _ & HQ & _ & _ & his); [lia |].
  specialize (his W T); destruct (safe _ (turn_of_mover _ _ _ W) T) as (_ & fits & _).
  rewrite stuck_budget; unfold budget; rewrite W; unfold turn in *.
  rewrite total_his in fits by exact W; lra.
Qed.
End Plan.

(** The tangent bound *)

Lemma empty_spread v N n : spread v N -> (n <= N)%nat ->
  0 <= total v n /\ (total v n <= 0 -> worth v n = 0).
Proof.
  intros V; unfold GeneralStatements.worth; induction n as [| n IH]; intros T; [simpl; lra |].
  specialize (IH ltac:(lia)); destruct (either (whose g (S n)) he) as [W | W].
  - destruct (V (S n)) as [v0 _]; [split; [lia | easy] | easy |].
    rewrite !total_his by assumption; split; [lra |]; intros; rewrite power_nonpos; lra.
  - now rewrite !total_hers.
Qed.

Lemma tangent_plan e N : turn_of g he N ->
  (forall n, turn_of g he n -> (n <= N)%nat -> 0 <= e n) ->
  (forall n, turn_of g he n -> (n + 2 <= N)%nat ->
     e n = e (n + 2)%nat \/ (e n <= e (n + 2)%nat /\ cap g he n <= total e n)) ->
  cap g he N <= total e N -> spreads_at_most g he N (worth e N).
Proof.
  intros TN e0 rises full v V; pose proof rho_range as Hr.
  set (slope m := rho * m ^^ (rho - 1)).
  set (below m n := worth v n - worth e n <= slope m * (total v n - total e n)).
  set (I n := (e n = 0 -> total e n = 0 /\ worth e n = 0) /\ (0 < e n -> below (e n) n)).
  (* Where the plan is at the cap, the tangent may be flattened. *)
  assert (flatten : forall n m, turn_of g he n -> (n <= N)%nat -> I n ->
    cap g he n <= total e n -> e n <= m -> below m n /\ worth v n <= worth e n).
  { intros n m T Hn [zero pos] C Hm; destruct (V n T Hn) as [_ fits]; unfold below, slope in *.
    destruct (e0 n T Hn) as [E | E].
    - pose proof (power_antitone (e n) m (rho - 1) ltac:(lra) ltac:(lra)).
      pose proof (power_nonneg m (rho - 1)); specialize (pos E).
      assert (0 <= rho * m ^^ (rho - 1) <= rho * e n ^^ (rho - 1)) by nra; split; nra.
    - destruct (zero (eq_sym E)) as [Z Z'], (empty_spread v N n V Hn) as [? empty].
      rewrite empty by lra.
      replace (total v n) with 0 by lra; rewrite Z, Z'; lra. }
  assert (all : forall n, turn_of g he n -> (n <= N)%nat -> I n).
  { induction n as [n IH] using lt_wf_ind; intros T Hn.
    assert (before : (e n = 0 -> total e (n - 2) = 0 /\ worth e (n - 2) = 0) /\
                     (0 < e n -> below (e n) (n - 2)%nat)).
    { destruct (turn_back n T) as [-> | [T' E]]; [unfold below; cbn; lra |].
      specialize (IH (n - 2)%nat ltac:(lia) T' ltac:(lia)).
      specialize (rises _ T' ltac:(lia)); rewrite E in rises; destruct rises as [<- | [? ?]]; [exact IH |].
      specialize (e0 _ T' ltac:(lia)); split; intros; [apply IH; lra |].
      refine (proj1 (flatten _ _ T' _ IH _ _)); [lia | assumption ..]. }
    destruct before as [zero pos]; unfold I, below, GeneralStatements.worth in *.
    rewrite !(total_step _ n T); split; intros E.
    - rewrite E, power_0_l; lra.
    - pose proof (below_tangent rho (e n) (v n) Hr E (proj1 (V n T Hn))).
      specialize (pos E); unfold tangent, slope in *; lra. }
  apply (flatten N (e N)); auto; lra.
Qed.
End Spreads.

Theorem lemma_A_holds : lemma_A.
Proof.
  intros g he M roles she safe; subst she safe; cbv beta.
  pose proof (patient_move_lawful g (positive g he roles)) as L; split.
  - intros N safe%(patient_safe g he roles); split; [eapply safe_lasts; eauto |].
    intros T bound above; apply (safe_wins _ _ _ _ L safe).
    + destruct T as [? W]; split; [lia |]; rewrite <- W, <- whose_S; f_equal; lia.
    + intros t h H <-; replace (turn h - 1)%nat with (length h) in * by (unfold turn; lia).
      eapply patient_strikes; eauto.
  - intros safe; apply (safe_never _ _ _ L); intros N; apply (patient_safe g he roles M); auto.
Qed.

Theorem tangent_bound_holds : tangent_bound.
Proof. intros g he e N roles; now apply tangent_plan. Qed.

Theorem lemma_B_holds : lemma_B.
Proof.
  intros g he e roles she safe; subst she safe; cbv beta.
  assert (L : lawful g (follow g he e)) by apply repair_lawful; split.
  - intros N safe; pose proof (plan_safe g he roles e N safe) as S.
    split; [eapply safe_lasts; eauto |]; intros T below; apply (safe_wins _ _ _ _ L S T).
    intros t h H <-; destruct (plan_invariant g he roles e _ safe t h H) as (u & _ & _ & HP & _); auto.
    replace (turn h - 1)%nat with (length h) in * by (unfold turn; lia).
    apply stuck_budget; unfold budget, mover; rewrite (proj2 T).
    pose proof (power_nonneg u (rho g he)); lra.
  - intros safe; apply (safe_never _ _ _ L); intros N; apply plan_safe; auto.
Qed.
