(* Sets of signs: what is known about a number when it is compared with 0. *)
Set Warnings "-deprecated".
From Coq Require Import Reals Lra Bool.
From Ineko Require Import Syntax.
Open Scope R_scope.

Record signs := Signs { below : bool; zero : bool; above : bool }.

Definition has s x :=
  (if below s then True else 0 <= x) /\ (if zero s then True else x <> 0) /\ (if above s then True else x <= 0).

(* An oracle tells the signs of expressions at the point v. *)
Definition oracle v (sign : expr -> signs) := forall e, has (sign e) (value v e).

Definition any := Signs true true true.
Definition none := Signs false false false.
Definition is_none s := negb (below s || zero s || above s).
Definition signs_of r :=
  match r with
  | Less => Signs true false false | AtMost => Signs true true false | Equal => Signs false true false
  | Unequal => Signs true false true | AtLeast => Signs false true true | Greater => Signs false false true
  end.

Definition meet s t := Signs (below s && below t) (zero s && zero t) (above s && above t).
Definition union s t := Signs (below s || below t) (zero s || zero t) (above s || above t).
Definition flip s := Signs (above s) (zero s) (below s).
Definition sum s t := Signs (below s || below t)
  (zero s && zero t || below s && above t || above s && below t) (above s || above t).
Definition product s t := Signs (below s && above t || above s && below t) (zero s || zero t)
  (below s && below t || above s && above t).

(* Whether every number with these signs stands in the relation r to 0. *)
Definition shows r s :=
  let t := signs_of r in implb (below s) (below t) && implb (zero s) (zero t) && implb (above s) (above t).

Definition opposite r :=
  match r with
  | Less => AtLeast | AtMost => Greater | Equal => Unequal | Unequal => Equal
  | AtLeast => Less | Greater => AtMost
  end.

Ltac by_signs := repeat match goal with s : signs |- _ => destruct s as [[] [] []] end;
  unfold has in *; simpl in *; try discriminate; try lra.

Lemma has_any x : has any x.
Proof. easy. Qed.
Lemma has_none s x : has s x -> is_none s = true -> False.
Proof. by_signs. Qed.
Lemma has_related r x y : related r x y -> has (signs_of r) (x - y).
Proof. destruct r; by_signs. Qed.
Lemma has_meet s t x : has s x -> has t x -> has (meet s t) x.
Proof. by_signs. Qed.
Lemma has_union s t x : has s x \/ has t x -> has (union s t) x.
Proof. by_signs. Qed.
Lemma has_flip s x : has s x -> has (flip s) (- x).
Proof. by_signs. Qed.
Lemma has_sum s t x y : has s x -> has t y -> has (sum s t) (x + y).
Proof. by_signs. Qed.

Lemma has_product s t x y : has s x -> has t y -> has (product s t) (x * y).
Proof.
  destruct (Rtotal_order x 0) as [? | [-> | ?]], (Rtotal_order y 0) as [? | [-> | ?]];
    try (assert (0 < x * y) by nra); try (assert (x * y < 0) by nra); by_signs.
Qed.

Lemma has_inverse s x : has s x -> has s (/ x).
Proof.
  destruct (Rtotal_order x 0) as [H | [-> | H]];
    [pose proof (Rinv_lt_0_compat x H) | now rewrite Rinv_0 | pose proof (Rinv_0_lt_compat x H)]; by_signs.
Qed.

Lemma shows_sound r s x : has s x -> shows r s = true -> related r x 0.
Proof. destruct r; by_signs. Qed.

Lemma asked v sign r e : oracle v sign -> shows r (sign e) = true -> related r (value v e) 0.
Proof. intros H; apply shows_sound, H. Qed.

(* Turns each answer of the oracle H into a fact about reals. *)
Ltac answers H := passed; repeat match goal with
  | A : shows _ _ = true |- _ => apply (asked _ _ _ _ H) in A; cbn [related value operate apply numeral] in A
  end.
