(* Derivatives of expressions, and the mean value theorem for them. *)
Set Warnings "-deprecated".
From Coq Require Import Arith ZArith Reals List Lra Lia Bool.
From Coquelicot Require Import Coquelicot.
From Ineko Require Import Rules Language Power Syntax Signs Normal Edges.
Import ListNotations.
Open Scope R_scope.

(* Leaves no min or max either. *)
Definition simplify e := rebuild (fun e =>
  match e with
  | Binary Min a b => (a + b - Apply Abs (a - b)) / $2
  | Binary Max a b => (a + b + Apply Abs (a - b)) / $2
  | _ => e
  end)%E (unfold e).

Lemma simplify_value v e : value v (simplify e) = value v e.
Proof.
  unfold simplify; rewrite rebuild_value; [apply unfold_value |]; intros [| | | | | | | [] a b]; try easy;
    simpl; unfold Rmin, Rmax, Rabs; destruct Rle_dec, Rcase_abs; lra.
Qed.

Definition natural b := match integer b with Some (Zpos n) => Some n | _ => None end.
Lemma natural_value v b n x : natural b = Some n -> x ** value v b = x ^ Pos.to_nat n.
Proof.
  unfold natural; destruct integer as [[] |] eqn:N; try easy; intros [= <-].
  now rewrite (integer_value v _ _ N), raise_whole by now right.
Qed.

Fixpoint slope x e :=
  if depends x e then
    match e with
    | Apply f u => let du := slope x u in
        match f with Negate => - du | Exp => e * du | Ln => du / u | _ => u / e * du end
    | Binary o u w => let du := slope x u in let dw := slope x w in
        match o, natural w with
        | Add, _ => du + dw | Sub, _ => du - dw | Mul, _ => du * w + u * dw | Div, _ => (du - e * dw) / w
        | Pow, Some 1%positive => du
        | Pow, Some n => $(Zpos n) * Binary Pow u $(Zpos (Pos.pred n)) * du
        | _, _ => if depends x w then e * (dw * Apply Ln u + w / u * du) else w * Binary o u (w - $1) * du
        end
    | _ => $1
    end%E
  else $0.

Section Tests.
Variables (ask : relation -> expr -> bool) (x : nat).

Fixpoint differentiable e :=
  negb (depends x e) |||
  match e with
  | Var _ => true
  | Apply f u => differentiable u &&&
      match f with Negate | Exp => true | Ln => ask Greater u | Abs => ask Unequal u | _ => false end
  | Binary o u w => differentiable u &&& differentiable w &&&
      match o, natural w with
      | (Add | Sub | Mul), _ | Pow, Some _ => true
      | Div, _ => ask Unequal w
      | (Pow | Power), _ => if depends x w then ask Greater u else ask Greater (w - $1)%E ||| ask Unequal u
      | _, _ => false
      end
  | _ => false
  end.

Fixpoint unbroken e :=
  differentiable e |||
  match e with
  | Apply f u => unbroken u &&& match f with Negate | Exp | Abs => true | Ln => ask Greater u | _ => false end
  | Binary o u w => unbroken u &&& unbroken w &&&
      match o with
      | Add | Sub | Mul => true
      | Div => ask Unequal w
      | Pow | Power => negb (depends x w) &&& ask Greater w ||| ask Greater u
      | _ => false
      end
  | _ => false
  end.
End Tests.

(** * Powers of functions *)

Lemma stays_positive (f : R -> R) t : continuous f t -> 0 < f t -> locally t (fun s => 0 < f s).
Proof. intros C H; apply C, open_gt, H. Qed.

Lemma power_near (f g : R -> R) t : continuous f t -> 0 < f t ->
  locally t (fun s => exp (g s * ln (f s)) = f s ^^ g s) /\ locally t (fun s => exp (g s * ln (f s)) = f s ** g s).
Proof.
  intros C H; split; refine (filter_imp _ _ _ (stays_positive f t C H)); intros s S;
    now rewrite ?raise_nonneg, power_Rpower by lra.
Qed.

Lemma derivable_continuous (f : R -> R) t d : is_derive f t d -> continuous f t.
Proof. intros H; apply (ex_derive_continuous f); now exists d. Qed.

Ltac differentiate := auto_derive; [repeat split; try (eexists; eassumption); auto |
  repeat match goal with H : is_derive ?f ?t _ |- _ =>
    change (Derive (fun x => f x) t) with (Derive f t); rewrite ?(is_derive_unique _ _ _ H); clear H end].

Lemma power_derivative (f g : R -> R) t df dg : is_derive f t df -> is_derive g t dg -> 0 < f t ->
  is_derive (fun s => f s ^^ g s) t (f t ^^ g t * (dg * ln (f t) + g t / f t * df)).
Proof.
  intros F G H; apply (is_derive_ext_loc _ _ _ _ (proj1 (power_near f g t (derivable_continuous _ _ _ F) H))).
  differentiate; rewrite power_Rpower by easy; unfold Rpower; field; lra.
Qed.

Lemma fixed_power_derivative y t : t <> 0 \/ 1 < y -> is_derive (fun s => s ^^ y) t (y * t ^^ (y - 1)).
Proof.
  intros H; destruct (Rtotal_order t 0) as [C | [-> | C]].
  - rewrite power_nonpos, Rmult_0_r by lra; apply (is_derive_ext_loc (fun _ => 0)); [| apply @is_derive_const].
    refine (filter_imp _ _ _ (open_lt 0 t C)); intros; rewrite power_nonpos; lra.
  - apply is_derive_Reals; intros eps E; destruct (power_continuous (y - 1) ltac:(lra) 0 eps E) as (d & D & near).
    exists (mkposreal d D); intros h N small; specialize (near h); simpl in *; unfold R_dist, D_x, no_cond in near.
    rewrite !power_0_l, !Rminus_0_r in near; replace (_ - y * _) with (h ^^ (y - 1)); [apply near; auto |].
    rewrite Rplus_0_l, !power_0_l; destruct (Rlt_dec 0 h); [rewrite (power_pred h y) | rewrite !power_nonpos by lra];
      try easy; now field.
  - replace (y * _) with (t ^^ y * (0 * ln t + y / t * 1)) by (rewrite (power_pred t y C); field; lra).
    apply (power_derivative (fun s => s) (fun _ => y)); [apply @is_derive_id | apply @is_derive_const | easy].
Qed.

Lemma whole_pred y : whole (y - 1) -> whole y.
Proof. intros W; replace y with (IZR (Int_part (y - 1) + 1)) by (rewrite plus_IZR, <- W; ring); unfold whole; now rewrite Int_part_IZR. Qed.

Lemma whole_power_derivative n t : t <> 0 \/ (1 < n)%Z -> is_derive (fun s => s ** IZR n) t (IZR n * t ** IZR (n - 1)).
Proof.
  intros H; rewrite raise_whole by (destruct H; [left | right; lia]; easy); destruct n as [| n | n].
  - apply (is_derive_ext_loc (fun _ => 1)); [| rewrite Rmult_0_l; apply @is_derive_const].
    refine (filter_imp _ _ _ (open_neq 0 t _)); [intros; now rewrite raise_whole by auto | now destruct H].
  - apply (is_derive_ext (fun s => s ^ Pos.to_nat n)); [intros; now rewrite raise_whole by now right |].
    auto_derive; [easy |]; rewrite INR_IZR_INZ, positive_nat_Z, pow_powerRZ, Rmult_1_l; do 2 f_equal; lia.
  - assert (t <> 0) by now destruct H.
    apply (is_derive_ext (fun s => / s ^ Pos.to_nat n)); [intros; now rewrite raise_whole by now right |].
    replace (Z.neg n - 1)%Z with (Z.neg (Pos.succ n)) by lia; cbn [powerRZ]; auto_derive; [now apply pow_nonzero |].
    replace (IZR (Z.neg n)) with (- INR (Pos.to_nat n)) by now rewrite INR_IZR_INZ, positive_nat_Z.
    rewrite Pos2Nat.inj_succ; destruct (Pos2Nat.is_succ n) as [k ->]; cbn [pow pred]; field; auto using pow_nonzero.
Qed.

Lemma fixed_raise_derivative y t : t <> 0 \/ 1 < y -> is_derive (fun s => s ** y) t (y * t ** (y - 1)).
Proof.
  intros H; destruct (Req_dec y (IZR (Int_part y))) as [W | W].
  - rewrite W in *; rewrite <- minus_IZR; apply whole_power_derivative; destruct H; auto using lt_IZR.
  - rewrite raise_fractional by now intros ?%whole_pred.
    apply (is_derive_ext (fun s => s ^^ y)); [intros; now rewrite raise_fractional | now apply fixed_power_derivative].
Qed.

Lemma raise_derivative (f g : R -> R) t df d : is_derive f t df -> 0 < f t ->
  is_derive (fun s => f s ^^ g s) t d -> is_derive (fun s => f s ** g s) t d.
Proof.
  intros F%derivable_continuous H; apply is_derive_ext_loc.
  refine (filter_imp _ _ _ (stays_positive f t F H)); intros; rewrite raise_nonneg; lra.
Qed.

Lemma raise_continuous y t : 0 < y -> continuous (fun s => s ** y) t.
Proof.
  intros H; destruct (Req_dec y (IZR (Int_part y))) as [W | W].
  - rewrite W in *; apply lt_IZR in H; destruct (Int_part y) as [| n |]; try lia.
    apply (continuous_ext (fun s => s ^ Pos.to_nat n)); [intros; now rewrite raise_whole by now right |].
    apply @ex_derive_continuous; now auto_derive.
  - apply (continuous_ext (fun s => s ^^ y)); [intros; now rewrite raise_fractional |].
    now apply continuity_pt_filterlim, power_continuous.
Qed.

(** * Expressions *)

Definition truthful v (ask : relation -> expr -> bool) := forall r e, ask r e = true -> related r (value v e) 0.

Section Along.
Variables (v : point) (x : nat).
Definition along e s := value (update v x s) e.

Variables (t : R) (ask : relation -> expr -> bool).
Hypothesis honest : truthful (update v x t) ask.
Ltac learn := passed; repeat match goal with
  | A : ask _ _ = true |- _ => apply honest in A; cbn [related value operate numeral] in A end.

Lemma along_constant e s : depends x e = false -> along e s = along e t.
Proof. intros; unfold along; now rewrite !independent. Qed.

Lemma slope_sound e : differentiable ask x e = true -> is_derive (along e) t (along (slope x e) t).
Proof.
  induction e as [| i | | | | | f u IH | o u IHu w IHw]; cbn [differentiable slope]; destruct (depends x _) eqn:D;
    try discriminate; cbn [negb];
    try (intros _; eapply is_derive_ext; [intros s; symmetry; now apply along_constant | apply @is_derive_const]).
  - intros _; unfold depends in D; cbn [mentions hides] in D; destruct expr_beq eqn:E; [apply same_expr in E as [= ->] | easy].
    apply (is_derive_ext (fun s => s)); [intros; symmetry; apply update_at | apply @is_derive_id].
  - intros [U%IH T]%andb_prop; clear IH D; destruct f; learn; unfold along at 1 2; cbn [value apply operate];
      fold (along u t) (along (slope x u) t) in *;
      [change (is_derive (fun s => - along u s) t (- along (slope x u) t))
      | change (is_derive (fun s => exp (along u s)) t (exp (along u t) * along (slope x u) t))
      | change (is_derive (fun s => ln (along u s)) t (along (slope x u) t / along u t))
      | change (is_derive (fun s => Rabs (along u s)) t (along u t / Rabs (along u t) * along (slope x u) t))];
      differentiate; try (field; lra).
    unfold Rabs; destruct Rcase_abs; [rewrite sign_eq_m1 | rewrite sign_eq_1]; try field; lra.
  - intros [[U%IHu W%IHw]%andb_prop T]%andb_prop; clear IHu IHw D.
    change (along (Binary o u w)) with (fun s => operate o (along u s) (along w s)).
    assert (fixed : o = Pow \/ o = Power -> depends x w = false -> along u t <> 0 \/ 1 < along w t ->
      is_derive (fun s => operate o (along u s) (along w s)) t (along (w * Binary o u (w - $1) * slope x u)%E t)).
    { intros O D H; apply (is_derive_ext (fun s => operate o (along u s) (along w t))); [intros s; now rewrite (along_constant w s) |].
      unfold along at 3; cbn [value]; change (operate Mul) with Rmult; rewrite Rmult_comm.
      refine (is_derive_comp (fun y => operate o y (along w t)) _ _ _ _ _ U).
      destruct O as [-> | ->]; [exact (fixed_raise_derivative _ _ H) | exact (fixed_power_derivative _ _ H)]. }
    pose proof (power_derivative _ _ _ _ _ U W) as moving.
    destruct o; try discriminate T; cbn [operate].
    + exact (is_derive_plus _ _ _ _ _ U W).
    + exact (is_derive_minus _ _ _ _ _ U W).
    + exact (Derive.is_derive_mult _ _ _ _ _ U W).
    + learn; differentiate; unfold along; cbn [value operate]; now field.
    + destruct (natural w) as [n |] eqn:N.
      * apply (is_derive_ext (fun s => along u s ^ Pos.to_nat n)); [intros; symmetry; now apply natural_value |].
        apply (is_derive_pow _ (Pos.to_nat n)) in U; rewrite INR_IZR_INZ, positive_nat_Z in U.
        refine (eq_ind _ (is_derive _ t) U _ _); destruct (Pos.eq_dec n 1) as [-> | big]; [simpl; ring |].
        rewrite <- Pos2Nat.inj_pred by lia; destruct n; try easy; unfold along; cbn [value operate numeral];
          rewrite raise_whole by (now right); cbn [powerRZ]; simpl; ring.
      * destruct (depends x w); learn; [| apply fixed; unfold along; auto; lra ..].
        apply (raise_derivative _ _ _ _ _ U); [easy |].
        unfold along at 3; cbn [value operate]; rewrite raise_nonneg by (now left); now apply moving.
    + destruct (depends x w); learn; [now apply moving | apply fixed; unfold along; auto; lra ..].
Qed.

Lemma unbroken_sound e : unbroken ask x e = true -> continuous (along e) t.
Proof.
  induction e as [| | | | | | f u IH | o u IHu w IHw]; cbn [unbroken];
    (intros [D%slope_sound%derivable_continuous | H]%orb_prop; [exact D |]); try discriminate H.
  - apply andb_prop in H as [U%IH T]; apply (continuous_comp (along u) (apply v f)) in U; [destruct f; easy |].
    destruct f; learn; [| | | apply continuous_Rabs]; apply @ex_derive_continuous; unfold apply; now auto_derive.
  - apply andb_prop in H as [[U%IHu W%IHw]%andb_prop T]; clear IHu IHw.
    assert (moving : 0 < along u t -> continuous (fun s => exp (along w s * ln (along u s))) t).
    { intros; apply continuous_exp_comp, (continuous_mult _ _ _ W), (continuous_comp _ ln _ U); now apply continuous_ln. }
    assert (fixed : negb (depends x w) = true -> continuous (fun y => operate o y (along w t)) (along u t) ->
      continuous (along (Binary o u w)) t).
    { intros D%negb_true_iff C; refine (continuous_ext _ _ _ _ (continuous_comp _ _ _ U C)).
      intros s; now rewrite <- (along_constant w s D). }
    destruct o; learn.
    + exact (continuous_plus _ _ _ U W).
    + exact (continuous_minus _ _ _ U W).
    + exact (continuous_mult _ _ _ U W).
    + exact (continuous_mult _ _ _ U (continuous_Rinv_comp _ _ W T)).
    + now apply fixed, raise_continuous.
    + exact (continuous_ext_loc _ _ _ (proj2 (power_near _ _ _ U T)) (moving T)).
    + now apply fixed, continuity_pt_filterlim, power_continuous.
    + exact (continuous_ext_loc _ _ _ (proj1 (power_near _ _ _ U T)) (moving T)).
Qed.
End Along.

(** * The mean value theorem *)

Lemma mean_value_open (f df : R -> R) a b : a < b -> continuous f a -> continuous f b ->
  (forall t, a < t < b -> is_derive f t (df t)) -> exists t, a < t < b /\ f b - f a = df t * (b - a).
Proof.
  intros H A B D; pose (pr t T := exist _ (df t) (proj1 (is_derive_Reals _ _ _) (D t T)) : derivable_pt f t).
  destruct (MVT f id a b pr (fun t _ => derivable_pt_id t) H) as (t & T & E).
  - intros t [[? | <-] [? | ->]]; apply continuity_pt_filterlim; try easy; eapply derivable_continuous, D; lra.
  - intros; apply derivable_continuous_pt, derivable_pt_id.
  - exists t; rewrite derive_pt_id in E; unfold id in E; simpl in E; split; lra.
Qed.

Lemma mean_value v x e a b : a <> b -> continuous (along v x e) a -> continuous (along v x e) b ->
  (forall t, a < t < b \/ b < t < a -> is_derive (along v x e) t (along v x (slope x e) t)) ->
  exists t, (a < t < b \/ b < t < a) /\ along v x e b = along v x e a + along v x (slope x e) t * (b - a).
Proof.
  intros [H | H]%Rdichotomy A B D; destruct (mean_value_open (along v x e) (along v x (slope x e)) _ _ H) as (t & ? & ?);
    auto; exists t; split; lra.
Qed.
