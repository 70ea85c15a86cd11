(* Interval enclosures of expressions, over either of CoqInterval's arithmetics.

   They hold the value that Coq's total functions give, defined or not.  Each comes
   with a set of signs, which knows that x > 0 where a closed interval cannot. *)
Set Warnings "-deprecated".
From Coq Require Import ZArith Reals List Lra Lia Bool.
From Interval Require Import Xreal Basic Interval.Interval Float_full Specific_ops Specific_bigint Primitive_ops.
From Ineko Require Import Rules Language Power Syntax Signs.
Import ListNotations.
Open Scope R_scope.

(* [(a, s, b)] says that a - b has one of the signs s. *)
Definition bound := (expr * signs * expr)%type.
Definition bounded v (known : list bound) :=
  forall a s b, In (a, s, b) known -> has s (value v a - value v b).

Module Arithmetic (I : IntervalOps).
Definition inside X x := contains (I.convert X) (Xreal x).

Lemma not_nan X x (y : ExtendedR) : contains (I.convert X) y -> y = Xnan \/ y = Xreal x -> inside X x.
Proof. unfold inside; intros H [-> | ->]; [now destruct (I.convert X) | easy]. Qed.

Definition interval_signs X :=
  match I.sign_strict X with
  | Xeq => signs_of Equal | Xlt => signs_of Less | Xgt => signs_of Greater
  | Xund => match I.sign_large X with Xlt => signs_of AtMost | Xgt => signs_of AtLeast | _ => any end
  end.

Lemma interval_signs_sound X x : inside X x -> has (interval_signs X) x.
Proof.
  intros H; unfold interval_signs; generalize (I.sign_strict_correct X) (I.sign_large_correct X).
  destruct (I.sign_strict X); [intros S _ .. | intros _ S; destruct (I.sign_large X); try easy];
    specialize (S _ H); [injection S as -> | ..]; by_signs.
Qed.

Section Precision.
Variable prec : I.precision.

Lemma add X Y x y : inside X x -> inside Y y -> inside (I.add prec X Y) (x + y).
Proof. exact (I.add_correct prec X Y (Xreal x) (Xreal y)). Qed.
Lemma sub X Y x y : inside X x -> inside Y y -> inside (I.sub prec X Y) (x - y).
Proof. exact (I.sub_correct prec X Y (Xreal x) (Xreal y)). Qed.
Lemma mul X Y x y : inside X x -> inside Y y -> inside (I.mul prec X Y) (x * y).
Proof. exact (I.mul_correct prec X Y (Xreal x) (Xreal y)). Qed.
Lemma div X Y x y : inside X x -> inside Y y -> inside (I.div prec X Y) (x / y).
Proof.
  intros A B; apply (not_nan _ _ _ (I.div_correct prec _ _ _ _ A B)).
  simpl; unfold Xdiv'; destruct is_zero; auto.
Qed.
Lemma log X x : inside X x -> inside (I.ln prec X) (ln x).
Proof.
  intros A; apply (not_nan _ _ _ (I.ln_correct prec _ _ A)); simpl; unfold Xln'; destruct is_positive; auto.
Qed.
Lemma whole_power X x n : inside X x -> inside (I.power_int prec X n) (powerRZ x n).
Proof.
  intros A; apply (not_nan _ _ _ (I.power_int_correct prec n _ _ A)).
  destruct n; simpl; try destruct is_zero; auto.
Qed.
Lemma both X Y x : inside X x -> inside Y x -> inside (I.meet X Y) x.
Proof. apply I.meet_correct. Qed.
Lemma either X Y x : inside X x \/ inside Y x -> inside (I.join X Y) x.
Proof. apply I.join_correct. Qed.
Lemma nought : inside I.zero 0.
Proof. unfold inside; rewrite I.zero_correct; simpl; lra. Qed.

(* All that differs from a member of C by a number with the signs s. *)
Definition beside s C :=
  I.meet (if below s then I.whole else I.upper_extent C) (if above s then I.whole else I.lower_extent C).

Lemma beside_sound s C c x : inside C c -> has s (x - c) -> inside (beside s C) x.
Proof.
  intros A (H1 & _ & H2); apply both; [destruct below | destruct above]; try apply I.whole_correct.
  - apply (I.upper_extent_correct _ _ _ A); lra.
  - apply (I.lower_extent_correct _ _ _ A); lra.
Qed.

(* The logarithms of the positive members of X. *)
Definition logarithm X :=
  if shows Greater (interval_signs X) then I.ln prec X else
  let top := I.singleton (I.upper X) in
  if shows AtLeast (interval_signs (I.sub prec top X)) then I.lower_extent (I.ln prec top) else I.whole.

Lemma logarithm_sound X x : inside X x -> 0 < x -> inside (logarithm X) (ln x).
Proof.
  intros A H; unfold logarithm; destruct shows; [now apply log |].
  destruct shows eqn:S; [| apply I.whole_correct]; pose proof (I.singleton_correct (I.upper X)) as T.
  apply (shows_sound _ _ _ (interval_signs_sound _ _ (sub _ _ _ _ T A))) in S; simpl in S.
  apply (I.lower_extent_correct _ _ _ (log _ _ T)).
  destruct S; [left; apply ln_increasing | right; f_equal]; lra.
Qed.

(* CoqInterval adds by lining up the bits, so an exponential that is vast or minute must lose its size. *)
Definition exponential X :=
  let B := I.fromZ prec 100000 in
  let side r C := beside (signs_of r) (if shows r (interval_signs (I.sub prec X C)) then C else X) in
  let far r C := negb (shows r (interval_signs (I.sub prec X C))) in
  I.exp prec (if shows Less (interval_signs (I.sub prec (I.abs X) B)) then X else
    I.meet (if far AtLeast (I.neg B) then I.whole else side AtLeast B) (if far AtMost B then I.whole else side AtMost (I.neg B))).

Lemma exponential_sound X x : inside X x -> inside (exponential X) (exp x).
Proof.
  intros A; apply (I.exp_correct prec _ (Xreal x)); destruct (shows Less _); [exact A |].
  pose proof (I.fromZ_correct prec 100000) as B; pose proof (I.neg_correct _ _ B) as N.
  apply both; destruct negb; try apply I.whole_correct; destruct shows eqn:S.
  2, 4: apply (beside_sound _ _ x _ A), has_related; simpl; lra.
  - apply (beside_sound _ _ _ _ B), has_related, Rminus_ge, (shows_sound AtLeast _ _ (interval_signs_sound _ _ (sub _ _ _ _ A B)) S).
  - apply (beside_sound _ _ _ _ N), has_related, Rminus_le, (shows_sound AtMost _ _ (interval_signs_sound _ _ (sub _ _ _ _ A N)) S).
Qed.

Definition real_power s X Y :=
  if shows AtMost s then I.zero else
  let P := exponential (I.mul prec Y (logarithm X)) in if shows Greater s then P else I.join I.zero P.

Lemma real_power_sound s X Y x y : has s x -> inside X x -> inside Y y -> inside (real_power s X Y) (x ^^ y).
Proof.
  intros S A B; unfold real_power; destruct (shows AtMost s) eqn:H.
  { rewrite power_nonpos by exact (shows_sound _ _ _ S H); apply nought. }
  destruct (Rlt_le_dec 0 x) as [C | C].
  - pose proof (exponential_sound _ _ (mul _ _ _ _ B (logarithm_sound _ _ A C))).
    rewrite power_Rpower by assumption; destruct (shows Greater s); auto using either.
  - destruct (shows Greater s) eqn:G; [apply (shows_sound _ _ _ S) in G; simpl in G; lra |].
    rewrite power_nonpos by assumption; auto using either, nought.
Qed.

Definition enclosure := (I.type * signs)%type.
Definition encloses (E : enclosure) x := inside (fst E) x /\ has (snd E) x.

Definition plain X : enclosure := (X, any).
Lemma plain_sound X x : inside X x -> encloses (plain X) x.
Proof. easy. Qed.
Lemma anything x : encloses (plain I.whole) x.
Proof. apply plain_sound, I.whole_correct. Qed.

(* Lets the interval and the signs inform each other. *)
Definition tighten (E : enclosure) : enclosure :=
  let X := I.meet (fst E) (beside (snd E) I.zero) in
  (X, if I.is_empty X then none else meet (snd E) (interval_signs X)).

Lemma tighten_sound E x : encloses E x -> encloses (tighten E) x.
Proof.
  intros [A S]; assert (inside (I.meet (fst E) (beside (snd E) I.zero)) x).
  { apply both, (beside_sound _ _ 0); rewrite ?Rminus_0_r; auto using nought. }
  split; simpl; [easy |]; destruct I.is_empty eqn:N; auto using has_meet, interval_signs_sound.
  now elim (I.is_empty_correct _ _ H N).
Qed.

Definition inverse '((X, s) : enclosure) : enclosure :=
  (if shows Unequal s then I.invnz prec X else I.whole, s).

Lemma inverse_sound E x : encloses E x -> encloses (inverse E) (/ x).
Proof.
  destruct E as [X s]; intros [A S]; split; [simpl | now apply has_inverse].
  destruct shows eqn:H; [apply (shows_sound _ _ _ S) in H; simpl in H | apply I.whole_correct].
  apply (not_nan _ _ _ (I.invnz_correct prec X (Xreal x) ltac:(congruence) A)).
  simpl; unfold Xinv'; destruct is_zero; auto.
Qed.

Definition positive_power '((X, s) : enclosure) Y : enclosure :=
  (real_power s X Y, Signs false (below s || zero s) (above s)).

Lemma positive_power_sound E Y x y : encloses E x -> inside Y y -> encloses (positive_power E Y) (x ^^ y).
Proof.
  destruct E as [X s]; intros [A S] B; split; [now apply real_power_sound | clear A B].
  destruct (Rlt_le_dec 0 x) as [C | C]; [pose proof (power_pos x y C) | rewrite power_nonpos by easy]; by_signs.
Qed.

Definition natural_power '((X, s) : enclosure) n : enclosure :=
  (I.power_int prec X (Zpos n), Signs (below s) (zero s) true).

Lemma natural_power_sound E x n : encloses E x -> encloses (natural_power E n) (x ^ Pos.to_nat n).
Proof.
  destruct E as [X s]; intros [A (? & ? & _)]; split; [exact (whole_power _ _ (Zpos n) A) |].
  repeat split; simpl in *; [destruct below | destruct zero]; auto using pow_le, pow_nonzero.
Qed.

Definition binary o (n : option Z) (A B : enclosure) : enclosure :=
  let '((X, s), (Y, t)) := (A, B) in
  match o with
  | Add => (I.add prec X Y, sum s t)
  | Sub => (I.sub prec X Y, sum s (flip t))
  | Mul => (I.mul prec X Y, product s t)
  | Div => (if shows Unequal (interval_signs Y) then I.div prec X Y else I.mul prec X (fst (inverse B)), product s t)
  | Min => (I.meet (I.join X Y) (I.meet (I.lower_extent X) (I.lower_extent Y)),
            meet (union s t) (Signs true (negb (shows Less s || shows Less t)) true))
  | Max => (I.meet (I.join X Y) (I.meet (I.upper_extent X) (I.upper_extent Y)),
            meet (union s t) (Signs true (negb (shows Greater s || shows Greater t)) true))
  | Power => positive_power A Y
  | Pow => match n with
           | Some (Zpos n) => natural_power A n
           | Some (Zneg n) => inverse (natural_power A n)
           | Some Z0 => plain (I.join I.zero (I.fromZ prec 1))
           | None => plain I.whole
           end
  end.

Lemma binary_sound o n A B x y : (forall k, n = Some k -> y = IZR k) ->
  encloses A x -> encloses B y -> encloses (binary o n A B) (operate o x y).
Proof.
  intros N HA HB; pose proof (proj1 (inverse_sound _ _ HB)) as inv.
  destruct A as [X s], B as [Y t], o; pose proof HA as [A S]; pose proof HB as [B T];
    cbn [binary operate fst snd] in *.
  - split; [now apply add | now apply has_sum].
  - split; [now apply sub | now apply has_sum, has_flip].
  - split; [now apply mul | now apply has_product].
  - split; [destruct (shows _ (interval_signs Y)); [now apply div | now apply mul] | now apply has_product, has_inverse].
  - destruct n as [[| k | k] |]; [rewrite (N _ eq_refl) .. | apply anything].
    + apply plain_sound, either; destruct (Req_dec x 0) as [-> |].
      * rewrite raise_nonneg, power_0_l by lra; left; apply nought.
      * rewrite raise_whole by auto; right; apply I.fromZ_correct.
    + rewrite raise_whole by now right. now apply natural_power_sound.
    + rewrite raise_whole by now right. now apply inverse_sound, natural_power_sound.
  - split; [| clear - S T; unfold Rmin; destruct Rle_dec; by_signs].
    apply both; [apply either, Rmin_case; auto | apply both].
    + exact (I.lower_extent_correct _ _ _ A (Rmin_l x y)).
    + exact (I.lower_extent_correct _ _ _ B (Rmin_r x y)).
  - split; [| clear - S T; unfold Rmax; destruct Rle_dec; by_signs].
    apply both; [apply either, Rmax_case; auto | apply both].
    + exact (I.upper_extent_correct _ _ _ A (Rmax_l x y)).
    + exact (I.upper_extent_correct _ _ _ B (Rmax_r x y)).
  - now apply positive_power_sound.
Qed.

Definition unary f '((X, s) : enclosure) : enclosure :=
  match f with
  | Negate => (I.neg X, flip s)
  | Exp => (exponential X, signs_of Greater)
  | Ln => plain (if shows Greater s then logarithm X else I.whole)
  | Abs => (I.abs X, Signs false (zero s) true)
  | _ => plain I.whole
  end.

Lemma unary_sound v f A x : encloses A x -> encloses (unary f A) (apply v f x).
Proof.
  destruct A as [X s]; intros [A S]; destruct f; try apply anything; cbn [unary apply fst snd] in *.
  - split; [exact (I.neg_correct _ _ A) | now apply has_flip].
  - split; [now apply exponential_sound | pose proof (exp_pos x); by_signs].
  - destruct shows eqn:H; [| apply anything]; apply plain_sound, logarithm_sound, (shows_sound _ _ _ S H); easy.
  - split; [exact (I.abs_correct _ _ A) | unfold Rabs; destruct Rcase_abs; by_signs].
Qed.

Definition number n d k :=
  let m := I.div prec (I.fromZ prec n) (I.fromZ prec (Zpos d)) in
  match k with Z0 => m | _ => I.mul prec m (I.power_int prec (I.fromZ prec 10) k) end.

Lemma number_sound n d k : inside (number n d k) (numeral n d k).
Proof.
  pose proof (I.fromZ_correct prec) as Z; rewrite numeral_value.
  destruct k; [rewrite Rmult_1_r | apply mul; [| apply whole_power, Z] ..]; apply div; apply Z.
Qed.

(* [narrow] adds what is known about each part. *)
Fixpoint enclose_with (narrow : expr -> enclosure -> enclosure) e : enclosure :=
  tighten (narrow e match e with
  | Number n d k => (number n d k, match n with Z0 => signs_of Equal | Zpos _ => signs_of Greater | _ => any end)
  | Pi => plain (I.pi prec)
  | Apply f a => unary f (enclose_with narrow a)
  | Binary o a b =>
      let A := enclose_with narrow a in let B := enclose_with narrow b in
      match o with
      | Pow => (* A vast power goes through [exponential], which lets it lose its size. *)
          let n := integer b in
          let modest := match n with Some (Zpos k | Zneg k) => (k <=? 10000)%positive | _ => false end in
          binary (if negb modest &&& shows AtLeast (snd A) then Power else Pow) n A B
      | _ => binary o None A B
      end
  | _ => plain I.whole
  end).

Lemma enclose_with_sound v narrow e :
  (forall e E, encloses E (value v e) -> encloses (narrow e E) (value v e)) ->
  encloses (enclose_with narrow e) (value v e).
Proof.
  intros N; induction e as [n d k | | | | | | | o a IHa b IHb]; apply tighten_sound, N; try apply anything;
    fold enclose_with.
  - split; [apply number_sound | cbn [value snd]; rewrite numeral_value].
    destruct n as [| n |]; [by_signs | | easy].
    enough (0 < IZR (Zpos n) / IZR (Zpos d) * powerRZ 10 k) by by_signs.
    apply Rmult_lt_0_compat; [apply ratio_pos; now apply IZR_lt | apply powerRZ_lt; lra].
  - apply plain_sound, I.pi_correct.
  - now apply unary_sound.
  - destruct o; try (now apply binary_sound); pose proof (integer_value v b) as W; cbv zeta.
    destruct (_ &&& _) eqn:S; [apply andb_prop in S as [_ S] | now apply binary_sound].
    apply (shows_sound _ _ _ (proj2 IHa)), Rge_le in S; cbn [value operate].
    rewrite raise_nonneg by assumption; now apply (binary_sound Power).
Qed.

(** * What facts add *)

Definition use_bound e (E : enclosure) '((a, s, b) : bound) : enclosure :=
  if expr_beq e (a - b)%E then (fst E, meet (snd E) s)
  else if expr_beq e a &&& negb (mentions unknown b) then
    let B := enclose_with (fun _ E => E) b in
    (I.meet (fst E) (beside s (fst B)), meet (snd E) (sum s (snd B)))
  else E.

Definition narrow known e (E : enclosure) :=
  match e with
  | Number _ _ _ => E
  | Binary Sub a b => fold_left (use_bound e) known (if expr_beq a b then plain I.zero else E)
  | _ => fold_left (use_bound e) known E
  end.

Definition enclose known := enclose_with (narrow known).

Lemma enclose_sound v known e : bounded v known -> encloses (enclose known e) (value v e).
Proof.
  intros K; apply enclose_with_sound; clear e; intros e E H.
  assert (F : forall E, encloses E (value v e) -> encloses (fold_left (use_bound e) known E) (value v e)).
  { clear E H; induction known as [| [[a s] b] known IH]; intros E [A S]; [easy |].
    apply IH; [intros ? ? ? ?; apply K; now right |]; specialize (K a s b (or_introl eq_refl)).
    unfold use_bound; destruct (expr_beq e (a - b)%E) eqn:Q.
    { apply same_expr in Q as ->; split; [easy | now apply has_meet]. }
    destruct (expr_beq e a) eqn:Q'; [apply same_expr in Q' as -> | easy]; destruct negb; [| easy].
    destruct (enclose_with_sound v (fun _ E => E) b) as [B T]; [easy |].
    split; [eapply both, beside_sound; eassumption | apply has_meet; [easy |]].
    replace (value v a) with (value v a - value v b + value v b) by ring; now apply has_sum. }
  destruct e as [| | | | | | | [] a b]; try assumption; apply F; try assumption.
  destruct (expr_beq a b) eqn:Q; [apply same_expr in Q as -> | easy].
  simpl; rewrite Rminus_diag_eq by easy; apply plain_sound, nought.
Qed.

Definition sign known e := snd (enclose known e).
Lemma sign_sound v known : bounded v known -> oracle v (sign known).
Proof. intros K e; now apply enclose_sound. Qed.
End Precision.
End Arithmetic.

Module Doubles := FloatIntervalFull PrimitiveFloat.
Module BigFloat := SpecificFloat BigIntRadix2.
Module BigFloats := FloatIntervalFull BigFloat.
Module Fast := Arithmetic Doubles.
Module Precise := Arithmetic BigFloats.
