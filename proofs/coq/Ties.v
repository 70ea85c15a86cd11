(* Ties that the normal form sees only after both sides are raised to a power, or their logarithms are taken.

   They are nested roots, as in sqrt (3 + 2 sqrt 2) = 1 + sqrt 2, and quotients
   in exponents, as in 2 ^ (ln 3 / ln 2) = 3. *)
Set Warnings "-deprecated".
From Coq Require Import Reals QArith List Lra Bool.
From Ineko Require Import Rules Language Power Syntax Signs Factors Normal Products.
Import ListNotations.
Open Scope R_scope.

(* Functions that increase. *)
Inductive lift := ToPower (n : positive) | Logarithm.
Definition lifted f e := match f with ToPower n => Binary Power e $(Zpos n) | Logarithm => Apply Ln e end.

(* How a number must compare with 0 to lie where f increases. *)
Definition above_for f := match f with ToPower _ => AtLeast | Logarithm => Greater end.

Lemma lifted_increases v f a b : related (above_for f) (value v a) 0 -> value v a < value v b ->
  value v (lifted f a) < value v (lifted f b).
Proof.
  intros; destruct f; simpl in *; [| now apply ln_increasing].
  apply power_lt; try lra; now apply IZR_lt.
Qed.

Lemma lifted_sign v f a b s : related (above_for f) (value v a) 0 -> related (above_for f) (value v b) 0 ->
  has s (value v (lifted f a) - value v (lifted f b)) -> has s (value v a - value v b).
Proof.
  intros A B; destruct (Rtotal_order (value v a) (value v b)) as [H | [H | H]].
  - generalize (lifted_increases v f a b A H); generalize (value v (lifted f a)) (value v (lifted f b)); intros; by_signs.
  - replace (value v (lifted f a)) with (value v (lifted f b)) by (destruct f; simpl; now rewrite H).
    now rewrite H, !Rminus_diag_eq.
  - generalize (lifted_increases v f b a B H); generalize (value v (lifted f a)) (value v (lifted f b)); intros; by_signs.
Qed.

(* A guess: the terms to put on one side, and what to do to both sides.  The longest root goes first. *)
Definition plan (P : polynomial) : option (polynomial * lift) :=
  let longer best f :=
    match f with
    | Binary Power b (Number _ (2 | 3 | 4)%positive _) => if compound b &&& (weight best <? weight f)%nat then f else best
    | _ => best
    end in
  match fold_left longer (flat_map snd P) Pi, P with
  | Binary _ _ (Number _ n _) as root, _ =>
      if (length P <=? 12)%nat then Some (filter (fun t => some (expr_beq root) (snd t)) P, ToPower n) else None
  | _, [t; _] => Some ([t], Logarithm)
  | _, _ => None
  end.

Section Ties.
Variables (v : point) (sign : expr -> signs).
Hypothesis honest : oracle v sign.

(* Unlike [exact_sign], this does not stop at a strict sign: under facts that contradict each other, a tie may have one. *)
Fixpoint tie_sign rounds e :=
  let P := normal_to sign 10 e in
  let s := polynomial_sign sign P in
  match rounds, (if shows Equal s then None else plan P) with
  | S rounds, Some (A, f) =>
      let a := written A in let b := normal sign (a - written P)%E in
      let compare a b :=
        if shows (above_for f) (sign a) &&& shows (above_for f) (sign b)
        then tie_sign rounds (lifted f a - lifted f b)%E else any in
      meet s (meet (compare a b) (compare (- b)%E (- a)%E))
  | _, _ => s
  end.

Lemma tie_sign_sound rounds : oracle v (tie_sign rounds).
Proof.
  pose proof (polynomial_sign_sound v sign honest) as plain.
  induction rounds as [| rounds IH]; intros e; rewrite <- (normal_to_value v sign honest 10 e); [apply plain |].
  cbn [tie_sign]; generalize (normal_to sign 10 e); intros P.
  destruct (if shows Equal _ then _ else _) as [[A f] |]; [apply has_meet |]; try apply plain.
  assert (compare : forall a b, value v (sum_of P) = value v a - value v b -> has
    (if shows (above_for f) (sign a) &&& shows (above_for f) (sign b)
        then tie_sign rounds (lifted f a - lifted f b)%E else any)
    (value v (sum_of P))).
  { intros a b ->; destruct (_ &&& _) eqn:S; [answers honest | apply has_any].
    apply (lifted_sign v f); try assumption; apply (IH (lifted f a - lifted f b)%E). }
  apply has_meet; apply compare; cbn [value apply]; rewrite (normal_value v sign honest); cbn [value operate];
    rewrite (written_value v P); ring.
Qed.
End Ties.

(* The same, where the sign under a root is known only as it is written. *)
Definition noted_tie_sign sign e :=
  if mentions unknown e then tie_sign (noting sign [] e) 3 (spread sign [] e) else any.

Lemma noted_tie_sign_sound v sign : oracle v sign -> oracle v (noted_tie_sign sign).
Proof.
  intros O e; unfold noted_tie_sign; destruct mentions; [| apply has_any].
  rewrite <- (spread_value v sign [] O e); now apply tie_sign_sound, noting_sound.
Qed.

(** * Squaring the sides as they are written *)

Definition has_square_root := mentions (fun e => match e with Binary Power _ y => expr_beq y ($1 / $2)%E | _ => false end).

(* A sum as a - b, where b has the terms with a square root. *)
Fixpoint sides e :=
  match e with
  | Binary Add x y => (fst (sides x) + fst (sides y), snd (sides x) + snd (sides y))
  | Binary Sub x y => (fst (sides x) - fst (sides y), snd (sides x) - snd (sides y))
  | _ => if has_square_root e then ($0, - e) else (e, $0)
  end%E.

Lemma sides_value v e : value v e = value v (fst (sides e)) - value v (snd (sides e)).
Proof.
  induction e as [| | | | | | f a _ | [] a IHa b IHb]; cbn [sides];
    try (destruct has_square_root; cbn [fst snd]; simpl; lra); cbn [fst snd value operate]; lra.
Qed.

(* Once a side such as (x - 1)^2 + 3 is multiplied out, intervals no longer show its sign. *)
Definition squared_sign sign e :=
  let compare a b :=
    if shows AtLeast (sign a) &&& shows AtLeast (sign b)
    then product_sign sign (lifted (ToPower 2) a - lifted (ToPower 2) b)%E else any in
  if mentions unknown e &&& has_square_root e
  then let '(a, b) := sides e in meet (compare a b) (compare (- b)%E (- a)%E) else any.

Lemma squared_sign_sound v sign : oracle v sign -> oracle v (squared_sign sign).
Proof.
  intros O e; unfold squared_sign; destruct (mentions unknown e &&& _); [| apply has_any].
  pose proof (sides_value v e) as E; destruct (sides e) as [a b]; cbn [fst snd] in E; apply has_meet.
  2: replace (value v a - value v b) with (value v (- b)%E - value v (- a)%E) in E by (simpl; ring).
  all: rewrite E; destruct (_ &&& _) eqn:S; [apply andb_prop in S as [A%(asked v _ _ _ O) B%(asked v _ _ _ O)] | apply has_any].
  all: apply (lifted_sign v (ToPower 2) _ _ _ A B), (product_sign_sound v sign O (Binary Sub _ _)).
Qed.
