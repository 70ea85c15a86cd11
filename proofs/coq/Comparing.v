(* Finding an atom true or false from a list of facts.

   Definitions are followed, and then a list of oracles is asked in turn: intervals, cancelling, the normal form, edges,
   the rules of Ties.v, the cases of Splitting.v, and the other precisions. *)
Set Warnings "-deprecated".
From Coq Require Import ZArith Reals List Lra Lia Bool.
From Ineko Require Import Rules Language Syntax Signs Enclosure Normal Cancelling Products Ties Edges Splitting Quantities.
From Ineko Require Export Facts.
Import ListNotations.
Open Scope R_scope.

(** * The levels *)

Fixpoint nested_powers e :=
  match e with
  | Apply _ a => nested_powers a
  | Binary Power a _ => S (nested_powers a)
  | Binary _ a b => Nat.max (nested_powers a) (nested_powers b)
  | _ => O
  end.

(* The normal form is slow on a budget late in a game, so there every precision goes before it. *)
Definition if_deep (sign : expr -> signs) e := if (8 <? nested_powers e)%nat then sign e else any.

(* Unlike [precise], this goes on where doubles give a strict sign: that may come from a fact that more bits contradict. *)
Definition at_bits C bits := Precise.sign (BigFloat.PtoP bits) (known C).

Definition early_levels C :=
  fast C :: (fun e => meet (fast C e) (field_sign (fast C) e))
  :: at_bits C (hd 128%positive (levels C)) :: map (fun bits => if_deep (precise C bits)) (tl (levels C))
  ++ [product_sign (frugal C); exact_sign (frugal C); squared_sign (frugal C);
      edge_sign (known C) (exact_sign (frugal C)); tie_sign (frugal C) 3; noted_tie_sign (precise C 40)].
Definition late_levels C :=
  let first := precise C (hd 128%positive (levels C)) in
  map (at_bits C) (tl (levels C)) ++ map (fun bits => exact_sign (precise C bits)) (levels C)
  ++ [edge_sign (known C) (exact_sign first); tie_sign first 3].

Lemma levels_sound v C : bounded v (known C) -> Forall (oracle v) (early_levels C ++ late_levels C).
Proof.
  intros K; pose proof (frugal_sound v C K); pose proof (fun bits => precise_sound v C bits K) as P.
  assert (forall bits, oracle v (at_bits C bits)) by (intros; now apply Precise.sign_sound).
  unfold early_levels, late_levels; repeat (apply Forall_cons || apply Forall_nil || (apply Forall_app; split));
    try apply Forall_map, Forall_forall;
    auto using product_sign_sound, exact_sign_sound, edge_sign_sound, tie_sign_sound, noted_tie_sign_sound,
      squared_sign_sound.
  - now apply Fast.sign_sound.
  - intros e; apply has_meet; [| apply field_sign_sound]; now apply Fast.sign_sound.
  - intros bits _ e; unfold if_deep; destruct Nat.ltb; [apply P | apply has_any].
Qed.

(* A test is put to the first level, then to the second, and so on.  It is [about] these expressions. *)
Definition climb C about (test : (expr -> signs) -> bool) :=
  let passes := some (fun sign => test (resolved C sign)) in
  passes (early_levels C) ||| by_splitting C about test ||| passes (late_levels C).

Lemma climb_sound v C about test : faithful v C -> climb C about test = true -> exists sign, oracle v sign /\ test sign = true.
Proof.
  intros F H; pose proof (levels_sound v C (proj2 (proj2 F))) as R; rewrite Forall_forall in R.
  unfold climb in H; passed; [| now apply (by_splitting_sound v C about) |];
    apply some_spec in H as (sign & ? & T); exists (resolved C sign); auto 6 using resolved_sound, in_or_app.
Qed.

Definition ask C r e := climb C [e] (fun sign => shows r (sign e)).
Lemma ask_sound v C r e : faithful v C -> ask C r e = true -> related r (value v e) 0.
Proof. intros F (sign & O & T)%(climb_sound v); [now apply (asked v sign) | easy]. Qed.

Definition whole_number C e := integer (normal (precise C 128) (resolve (defs C) e)).
Lemma whole_number_sound v C e n : faithful v C -> whole_number C e = Some n -> value v e = IZR n.
Proof. intros (_ & D & K) <-%(integer_value v); rewrite normal_value, resolve_value; auto; now apply precise_sound. Qed.

(** * True *)

Definition in_game C := every (fun i => ask C Greater (Var i)) [0; 1; 2]%nat &&& ask C AtLeast (Var 3).
Lemma in_game_sound v C : faithful v C -> in_game C = true -> admissible v.
Proof.
  unfold in_game; cbn [every]; intros F H; passed.
  repeat match goal with H : ask _ _ _ = true |- _ => apply (ask_sound v _ _ _ F) in H; simpl in H end.
  unfold admissible; lra.
Qed.

Definition ruled_out C w :=
  member (IsNot w) (facts C) ||| (some (fun a => match a with Is u => rivals u w | _ => false end) (facts C) &&& in_game C).
Lemma ruled_out_sound v C w : faithful v C -> ruled_out C w = true -> ~ answered v w.
Proof.
  intros F [H%member_spec%F | [([] & A%F & R)%some_spec G]%andb_prop]%orb_prop; try easy.
  eapply rivals_exclude; eauto using in_game_sound.
Qed.

Definition true_by C sign a :=
  match a with
  | Compare a r b => shows r (sign (a - b)%E)
  | IsNot w => ruled_out C w
  | Even a => match whole_number C a with Some n => Z.even n | None => false end
  | Odd a => match whole_number C a with Some n => Z.odd n | None => false end
  | HasValue _ => true
  | HasPower a b =>
      shows Greater (sign a) ||| shows AtLeast (sign a) &&& shows Greater (sign b) |||
      match whole_number C b with Some _ => shows Unequal (sign a) ||| shows Greater (sign b) | None => false end
  | _ => false
  end.

Lemma true_by_sound v C sign a : faithful v C -> oracle v sign -> true_by C sign a = true -> says v a.
Proof.
  intros F O H; pose proof (fun e n => whole_number_sound v C e n F) as W.
  destruct a as [a r b | | w | a | a | | a b | | | |]; try easy; cbn [true_by says] in *.
  - answers O; destruct r; simpl in *; lra.
  - now apply (ruled_out_sound v C).
  - destruct whole_number eqn:E; [apply Z.even_spec in H as [k ->]; exists k; auto | easy].
  - destruct whole_number eqn:E; [apply Z.odd_spec in H as [k ->]; exists k; auto | easy].
  - unfold has_power; destruct (whole_number C b) eqn:E; answers O; try lra;
      (assert (whole (value v b)) by (rewrite (W _ _ E); unfold whole; now rewrite Int_part_IZR));
      destruct (Rtotal_order (value v a) 0) as [| []]; auto; lra.
Qed.

(* The expressions whose signs settle an atom. *)
Fixpoint compared a :=
  match a with
  | Compare a _ b => [(a - b)%E] | HasPower a b => [a; b]
  | Not a => compared a | Joined _ a b => compared a ++ compared b
  | _ => []
  end.

(* Compound.v goes on to the parts of a compound atom. *)
Definition is_true C a := member a (facts C) ||| climb C (compared a) (fun sign => true_by C sign a).

Lemma is_true_sound v C a : faithful v C -> is_true C a = true -> says v a.
Proof.
  intros F [H%member_spec | (sign & O & H)%(climb_sound v _ _ _ F)]%orb_prop; [now apply F | now apply (true_by_sound v C sign)].
Qed.

Definition all_true C := every (is_true C).
Lemma all_true_sound v C l : faithful v C -> all_true C l = true -> all_say v l.
Proof. intros F H a A; apply (is_true_sound v C a F), (every_spec _ _ H), A. Qed.

(** * False *)

Definition false_by C sign a :=
  match a with
  | Compare a r b =>
      shows (opposite r) (sign (a - b)%E)
  | Is w => ruled_out C w
  | IsNot w => member (Is w) (facts C)
  | Even a => is_true C (Odd a)
  | Odd a => is_true C (Even a)
  | HasPower a b =>
      lacks_power C sign a b
  | Exists (SMinus | SPlus) => ruled_out C (Roots SomeRoots)
  | _ => false
  end.

Lemma false_by_sound v C sign a : faithful v C -> oracle v sign -> false_by C sign a = true -> ~ says v a.
Proof.
  intros F O H; destruct a as [a r b | w | w | a | a | | a b | x | | |]; try easy; cbn [false_by says] in *.
  - answers O; destruct r; simpl in *; lra.
  - now apply (ruled_out_sound v C).
  - now apply member_spec, F in H.
  - apply (is_true_sound v _ _ F) in H as [k ->]; intros [j E%eq_IZR]; lia.
  - apply (is_true_sound v _ _ F) in H as [k ->]; intros [j E%eq_IZR]; lia.
  - now apply (lacks_power_sound v C sign).
  - destruct x; try easy; apply (ruled_out_sound v _ _ F) in H; now intros (? & [] & _).
Qed.
