(* What is done before the normal form, which multiplies products out and forgets how a sum was written.

   Powers, logarithms, quotients and absolute values are taken factor by factor.  The sign that
   a factor has as it is written is then noted for its normal form. *)
Set Warnings "-deprecated".
From Coq Require Import ZArith Reals QArith Qreals List Lra Lia Bool.
From Ineko Require Import Rules Language Power Syntax Signs Factors Normal.
Import ListNotations.
Open Scope R_scope.

Definition nonzero_integer e := match integer e with Some (Zpos _ | Zneg _) => true | _ => false end.

Lemma abs_powerRZ x n : n <> 0%Z -> Rabs (x ** IZR n) = Rabs x ^^ IZR n.
Proof.
  intros N; rewrite <- raise_nonneg, !raise_whole by auto using Rabs_pos.
  destruct n; simpl; now rewrite ?Rabs_inv, ?RPow_abs.
Qed.

Section Products.
Variables (v : point) (sign : expr -> signs) (numerals : list Z).
Hypothesis honest : oracle v sign.
Notation val := (value v).

(* Pairs (b, y) such that |e| ^ x is the product of all |b| ^ y. *)
Fixpoint parts e x : list (expr * expr) :=
  match e with
  | Number n d k =>
      match common_divisors 4 numerals n with
      | (_ :: _ :: _) as l => if (fold_right Z.mul 1 l =? n)%Z then (Number 1 d k, x) :: map (fun g => ($g, x)) l else [(e, x)]
      | _ => [(e, x)]
      end
  | Apply (Negate | Abs) a => parts a x
  | Binary Mul a b => parts a x ++ parts b x
  | Binary Div a b => parts a x ++ parts b (- x)%E
  | Binary Pow a y => if nonzero_integer y ||| shows AtLeast (sign a) then parts a (y * x)%E else [(e, x)]
  | Binary Power a y => if shows AtLeast (sign a) then parts a (y * x)%E else [(e, x)]
  | _ => [(e, x)]
  end.

Definition size (l : list (expr * expr)) := fold_right (fun t rest => Rabs (val (fst t)) ^^ val (snd t) * rest) 1 l.

Lemma size_app l m : size (l ++ m) = size l * size m.
Proof. induction l as [| t l IH]; simpl; rewrite ?IH; ring. Qed.

Lemma parts_size e : forall x, size (parts e x) = Rabs (val e) ^^ val x.
Proof.
  assert (power : forall a y x, 0 <= a -> Rabs a ^^ (y * x) = Rabs (a ^^ y) ^^ x).
  { intros; now rewrite !Rabs_pos_eq, power_power by auto using power_nonneg. }
  induction e as [n d k | | | | | y | [] a IH | [] a IHa b IHb]; intros x; try apply Rmult_1_r; cbn [parts value apply operate].
  - destruct common_divisors as [| g [| h l]]; try apply Rmult_1_r; generalize (g :: h :: l); clear g h l; intros l.
    destruct (Z.eqb_spec (fold_right Z.mul 1%Z l) n) as [<- |]; [| apply Rmult_1_r].
    replace (numeral _ d k) with (numeral 1 d k * IZR (fold_right Z.mul 1%Z l)) by (rewrite !numeral_value; lra).
    rewrite Rabs_mult, power_scaled by apply Rabs_pos; apply (Rmult_eq_compat_l (Rabs (numeral 1 d k) ^^ val x)).
    induction l as [| g l IH]; cbn [map fold_right]; [now rewrite Rabs_R1, power_1_l |].
    now rewrite mult_IZR, Rabs_mult, power_scaled, <- IH by apply Rabs_pos.
  - now rewrite IH, Rabs_Ropp.
  - now rewrite IH, Rabs_Rabsolu.
  - now rewrite size_app, IHa, IHb, Rabs_mult, power_scaled by apply Rabs_pos.
  - unfold Rdiv; rewrite size_app, IHa, IHb, Rabs_mult, Rabs_inv, power_scaled, <- power_inverse, power_power by apply Rabs_pos.
    simpl; do 2 f_equal; ring.
  - destruct (_ ||| _) eqn:S; [rewrite IHa; answers honest | apply Rmult_1_r].
    + unfold nonzero_integer in S; destruct (integer b) as [n |] eqn:N; [| easy]; cbn [value operate].
      rewrite (integer_value v _ _ N), abs_powerRZ, power_power; now destruct n.
    + rewrite raise_nonneg by lra; apply power; lra.
  - destruct shows eqn:S; [rewrite IHa; answers honest; apply power; lra | apply Rmult_1_r].
Qed.

Section Level.
(* The same rewriting, one level down. *)
Variable inner : expr -> expr.
Hypothesis inner_value : forall e, val (inner e) = val e.

(* What is to be done if e is at least 0, at most 0, or may have either sign. *)
Definition by_sign e (nonnegative nonpositive either : unit -> expr) :=
  let s := sign e in if shows AtLeast s then nonnegative tt else if shows AtMost s then nonpositive tt else either tt.

Lemma by_sign_value e f g h y :
  (0 <= val e -> val (f tt) = y) -> (val e <= 0 -> val (g tt) = y) -> val (h tt) = y -> val (by_sign e f g h) = y.
Proof.
  intros F G H; unfold by_sign; destruct (shows AtLeast _) eqn:S; [| clear S; destruct (shows AtMost _) eqn:S];
    answers honest; auto using Rge_le.
Qed.

Definition unsigned e :=
  if shows Equal (sign e) then $0 else by_sign e (fun _ => inner e) (fun _ => - inner e)%E (fun _ => Apply Abs (inner e)).

Lemma unsigned_value e : val (unsigned e) = Rabs (val e).
Proof.
  unfold unsigned; destruct shows eqn:S; [answers honest; now rewrite S, Rabs_R0 |].
  apply by_sign_value; simpl; rewrite inner_value; intros; now rewrite ?Rabs_pos_eq, ?Rabs_left1 by easy.
Qed.

Definition magnitude e x := product_of (map (fun t => Binary Power (unsigned (fst t)) (inner (snd t))) (parts e x)).

Lemma magnitude_value e x : val (magnitude e x) = Rabs (val e) ^^ val x.
Proof.
  rewrite <- parts_size; unfold magnitude; induction (parts e x) as [| t l IH]; [easy |].
  cbn [map size fold_right]; rewrite product_cons, IH; cbn [value operate]; now rewrite unsigned_value, inner_value.
Qed.

Definition logarithm e :=
  let l := parts e $1 in
  if shows Greater (sign e) &&& every (fun t => shows Unequal (sign (fst t))) l
  then fold_right (fun t rest => inner (snd t) * Apply Ln (unsigned (fst t)) + rest)%E $0 l else Apply Ln (inner e).

Lemma logarithm_value e : val (logarithm e) = ln (val e).
Proof.
  unfold logarithm; destruct (_ &&& _) eqn:S; [| simpl; now rewrite inner_value].
  apply andb_prop in S as [S nonzero]; answers honest; pose proof (parts_size e $1) as E.
  rewrite Rabs_pos_eq, power_1_r in E by lra; rewrite <- E, <- (ln_exp (val (fold_right _ _ _))); f_equal; clear E.
  induction (parts e $1) as [| t l IH]; [apply exp_0 |]; cbn [every] in nonzero; answers honest.
  cbn [size fold_right value operate apply]; rewrite exp_plus, IH, unsigned_value, inner_value by easy.
  now rewrite power_Rpower by now apply Rabs_pos_lt.
Qed.

Definition level e :=
  let plainly o a b (_ : unit) := Binary o (inner a) (inner b) in
  match e with
  | Apply Abs a => magnitude a $1
  | Apply Ln a => logarithm a
  | Apply f a => Apply f (inner a)
  | Binary Div a b => by_sign b (fun _ => inner a * magnitude b $(-1)) (fun _ => - inner a * magnitude b $(-1)) (plainly Div a b)
  | Binary Power a b => by_sign a (fun _ => magnitude a b) (fun _ => $0) (plainly Power a b)
  | Binary Pow a b =>
      match integer b with
      | Some (Zpos _) => plainly Pow a b tt
      | n => if shows AtLeast (sign a) then magnitude a b else
             match n with Some (Zneg n) => Binary Pow (inner ($1 / a)) $(Zpos n) | _ => plainly Pow a b tt end
      end
  | Binary Min a b => by_sign (a - b) (fun _ => inner b) (fun _ => inner a) (plainly Min a b)
  | Binary Max a b => by_sign (a - b) (fun _ => inner a) (fun _ => inner b) (plainly Max a b)
  | Binary o a b => plainly o a b tt
  | _ => e
  end%E.

Lemma level_value e : val (level e) = val e.
Proof.
  assert (power : forall a b, val (level (Binary Pow a b)) = val a ** val b).
  { intros a b; cbn [level]; destruct (integer b) as [[| n | n] |] eqn:N; try destruct shows eqn:S; answers honest;
      rewrite ?magnitude_value, ?Rabs_pos_eq by lra; cbn [value operate numeral]; rewrite ?inner_value; try easy;
      try (symmetry; apply raise_nonneg; lra).
    rewrite (integer_value v _ _ N), !raise_whole by now right. simpl; unfold Rdiv; now rewrite Rmult_1_l, pow_inv. }
  destruct e as [| | | | | | [] a | [] a b]; try apply power; clear power; try easy; cbn [level]; try apply by_sign_value;
    cbn [value apply operate]; rewrite ?magnitude_value, ?logarithm_value, ?inner_value; try easy;
    cbn [value numeral]; intros; try (unfold Rmin, Rmax; destruct Rle_dec; lra).
  - apply power_1_r, Rabs_pos.
  - now rewrite Rabs_pos_eq, power_inverse.
  - rewrite Rabs_left1, power_inverse, Rinv_opp; lra.
  - now rewrite Rabs_pos_eq.
  - now rewrite power_nonpos.
Qed.
End Level.

Fixpoint spread_to depth e := match depth with O => e | S d => level (spread_to d) e end.
Definition spread := spread_to 600.

Lemma spread_value e : val (spread e) = val e.
Proof. unfold spread; generalize 600%nat; intros depth; revert e; induction depth; [easy | now apply level_value]. Qed.

(* The factors whose signs the rules ask for, inner ones first. *)
Fixpoint pivots e :=
  let factors a := map fst (parts a $1) in
  match e with
  | Apply (Abs | Ln) a => pivots a ++ factors a
  | Apply _ a => pivots a
  | Binary o a b => pivots a ++ pivots b ++
      match o, integer b with
      | (Add | Sub | Mul), _ | Pow, Some (Zpos _) => []
      | Div, _ => factors b
      | (Min | Max), _ => [(a - b)%E]
      | (Pow | Power), _ => factors a
      end
  | _ => []
  end.
End Products.

(** * Signs of sums *)

(* The oracle, told that e has one of the signs s. *)
Definition told (sign : expr -> signs) e s t := if expr_beq t e then meet s (sign t) else sign t.

Lemma told_sound v sign e s : oracle v sign -> has s (value v e) -> oracle v (told sign e s).
Proof. intros O S t; unfold told; destruct expr_beq eqn:E; [apply same_expr in E as -> |]; auto using has_meet. Qed.

(* Gives the sign of e to the sum that stands for e in the base of a power. *)
Definition note sign numerals (noted : expr -> signs) e :=
  let s := sign e in
  if is_power e ||| negb (mentions unknown e) ||| below s &&& above s then noted else
  let P := normal_to noted 10 (spread sign numerals e) in let T := snd (pull noted (normal_to noted 10) 16 P) in
  told (told (told noted (written P) s) (sum_of T) s) (sum_of (scale (-1) T)) (flip s).

Lemma note_sound v sign numerals noted e : oracle v sign -> oracle v noted -> oracle v (note sign numerals noted e).
Proof.
  intros O N; unfold note; destruct (_ ||| _); [easy |].
  generalize (pull_value v noted N _ (normal_to_value v noted N 10) 16 (normal_to noted 10 (spread sign numerals e))).
  destruct pull as [m T]; intros (_ & M & E); rewrite normal_to_value, spread_value in E by easy; cbn [snd].
  assert (H : has (sign e) (value v (sum_of T))).
  { destruct (O e) as (? & ? & ?); repeat split; [destruct below | destruct zero | destruct above]; nra. }
  apply told_sound; [apply told_sound; [apply told_sound |]; try easy |].
  - now rewrite written_value, normal_to_value, spread_value.
  - rewrite scale_value; replace (Q2R _ * _) with (- value v (sum_of T)) by (unfold Q2R; simpl; lra); now apply has_flip.
Qed.

Definition distinct l := rev (nodup expr_eq_dec (rev l)).

(* The oracle, told the signs of the factors in e. *)
Definition noting sign numerals e := fold_left (note sign numerals) (distinct (pivots sign [] e)) sign.

Lemma noting_sound v sign numerals e : oracle v sign -> oracle v (noting sign numerals e).
Proof. intros O; unfold noting; rewrite <- fold_left_rev_right; induction (rev _); simpl; auto using note_sound. Qed.

(* It does not stop at a strict sign: under facts that contradict each other, a tie may have one. *)
Definition product_sign sign e :=
  let numerals := nodup Z.eq_dec (long_numerals e) in let noted := noting sign numerals e in
  meet (sign e) (polynomial_sign noted (normal_to noted 10 (spread sign numerals e))).

Lemma product_sign_sound v sign : oracle v sign -> oracle v (product_sign sign).
Proof.
  intros O e; unfold product_sign; generalize (nodup Z.eq_dec (long_numerals e)); intros numerals.
  generalize (noting_sound v sign numerals e O); generalize (noting sign numerals e); intros noted N; apply has_meet; [apply O |].
  rewrite <- (spread_value v sign numerals O e), <- (normal_to_value v noted N 10); now apply polynomial_sign_sound.
Qed.
