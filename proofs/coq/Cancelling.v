(* Identities that hold by the laws of a field alone.

   Whatever is no sum, product, quotient or small power is left as it is written.  That is far
   quicker than the normal form, and asks of a divisor only that it is not 0. *)
Set Warnings "-deprecated".
From Coq Require Import Arith NArith ZArith Reals QArith Qreals List Lra Bool.
From Ineko Require Import Rules Language Syntax Signs Normal.
Import ListNotations.
Open Scope R_scope.

(* The factor 1 keeps [distribute] from joining two powers. *)
Definition as_written e := single ($1 * e)%E.
Definition terms (P : polynomial) := N.of_nat (length P).

Definition multiply P S :=
  if (terms P * terms S <=? 1000)%N then distribute single P S else as_written (sum_of P * sum_of S)%E.

Fixpoint expanded e : polynomial :=
  match e with
  | Number _ _ _ =>
      match fraction e with Some c => if Qeq_bool c 0 then [] else [(c, [])] | None => as_written e end
  | Apply Negate a => scale (-1) (expanded a)
  | Binary Add a b => plus (expanded a) (expanded b)
  | Binary Sub a b => plus (expanded a) (scale (-1) (expanded b))
  | Binary Mul a b => multiply (expanded a) (expanded b)
  | Binary Div a b =>
      match fraction b with Some c => scale (/ c) (expanded a) | None => multiply (expanded a) (single ($1 / b)%E) end
  | Binary Pow a b =>
      match integer b with
      | Some (Zpos n) => if (n <=? 4)%positive then Pos.iter (multiply (expanded a)) one n else as_written e
      | _ => as_written e
      end
  | _ => as_written e
  end.

Fixpoint without f (m : monomial) :=
  match m with [] => None | g :: m => if expr_beq f g then Some m else option_map (cons g) (without f m) end.

Definition times_divisor b :=
  let B := expanded b in
  sum_over (fun c m => match without ($1 / b)%E m with Some n => [(c, n)] | None => multiply [(c, m)] B end).

Section Cancelling.
Variables (v : point) (sign : expr -> signs).
Hypothesis honest : oracle v sign.
Notation total P := (value v (sum_of P)).

Lemma as_written_value e : total (as_written e) = value v e.
Proof. unfold as_written; rewrite single_value; apply Rmult_1_l. Qed.

Lemma multiply_value P S : total (multiply P S) = total P * total S.
Proof. unfold multiply; destruct N.leb; [apply distribute_value, single_value | apply as_written_value]. Qed.

Lemma expanded_value e : total (expanded e) = value v e.
Proof.
  induction e as [n d k | | | | | | [] a IH | [] a IHa b IHb]; try apply as_written_value; cbn [expanded].
  - destruct fraction as [c |] eqn:F; [rewrite (fraction_value v _ _ F) | apply as_written_value].
    destruct Qeq_bool eqn:Z; [apply Qeq_bool_eq, Qeq_eqR in Z as ->; now rewrite Q2R_whole | rewrite sum_cons; simpl; ring].
  - rewrite scale_value, IH, Q2R_whole; simpl; ring.
  - now rewrite plus_value, IHa, IHb.
  - rewrite plus_value, scale_value, IHa, IHb, Q2R_whole; simpl; ring.
  - now rewrite multiply_value, IHa, IHb.
  - destruct (fraction b) as [c |] eqn:F; [rewrite scale_value, Q2R_inverse, <- (fraction_value v _ _ F) | rewrite multiply_value, single_value];
      rewrite IHa; simpl; unfold Rdiv; ring.
  - destruct (integer b) as [[| n |] |] eqn:N; [| destruct Pos.leb | |]; try apply as_written_value.
    cbn [value operate]; rewrite (integer_value v _ _ N), raise_whole, Pos2Nat.inj_iter by now right.
    cbn [powerRZ]; induction (Pos.to_nat n) as [| k IH]; [simpl; lra |].
    cbn [nat_rect pow]; now rewrite multiply_value, IH, IHa.
Qed.

Lemma without_value f m : forall n, without f m = Some n -> value v (product_of m) = value v f * value v (product_of n).
Proof.
  induction m as [| g m IH]; [easy |]; intros n; cbn [without].
  destruct expr_beq eqn:E; [apply same_expr in E as ->; now intros [= <-] |].
  destruct without; [intros [= <-] | easy]; rewrite !product_cons, (IH _ eq_refl); ring.
Qed.

Lemma times_divisor_value b P : value v b <> 0 -> total (times_divisor b P) = total P * value v b.
Proof.
  intros B; apply sum_over_value; intros c m; destruct without as [n |] eqn:W.
  - rewrite sum_cons, sum_nil, (without_value _ _ _ W); cbn [value operate numeral]; now field.
  - rewrite multiply_value, expanded_value, sum_cons, sum_nil; ring.
Qed.

(* Whether nothing is left once the denominators are cleared. *)
Fixpoint vanishes rounds (P : polynomial) :=
  match P, rounds, find (fun f => match f with Binary Div _ _ => true | _ => false end) (flat_map snd P) with
  | [], _, _ => true
  | _, S rounds, Some (Binary _ _ b) => (terms P <=? 150)%N &&& shows Unequal (sign b) &&& vanishes rounds (times_divisor b P)
  | _, _, _ => false
  end.

Lemma vanishes_sound rounds : forall P, vanishes rounds P = true -> total P = 0.
Proof.
  induction rounds as [| rounds IH]; intros [| t P]; try easy; cbn [vanishes].
  destruct find as [[| | | | | | | o a b] |]; try easy; intros [[_ B]%andb_prop Z%IH]%andb_prop; answers honest.
  rewrite times_divisor_value in Z by easy; now apply Rmult_integral in Z as [].
Qed.

(* Between fixed numbers, intervals are quicker. *)
Definition field_sign e := if mentions unknown e &&& vanishes 12 (expanded e) then signs_of Equal else any.

Lemma field_sign_sound : oracle v field_sign.
Proof.
  intros e; unfold field_sign; destruct (_ &&& _) eqn:Z; [| apply has_any].
  apply andb_prop in Z as [_ Z%vanishes_sound]; rewrite expanded_value in Z; by_signs.
Qed.
End Cancelling.
