(* Finding an atom true or false from a list of facts.

   Definitions are followed, and then a ladder of oracles is asked in turn: doubles,
   the normal form at the first precision in [ladder], edges, the rules of Ties.v, and the other precisions. *)
From Coq Require Import Reals List Lra Lia Bool.
From Ineko Require Import Rules Language Syntax Signs Enclosure Normal Ties Edges Quantities.
Import ListNotations.
Open Scope R_scope.

(** * Definitions *)

Definition definitions := list (expr * expr).
Definition agree v (D : definitions) := forall x u, In (x, u) D -> value v x = value v u.

Definition resolve (D : definitions) e :=
  fold_right (fun '(x, u) => rebuild (fun e => if expr_beq e x then u else e)) (unfold e) D.

Lemma resolve_value v D e : agree v D -> value v (resolve D e) = value v e.
Proof.
  unfold resolve; induction D as [| [x u] D IH]; intros H; [apply unfold_value |]; cbn [fold_right].
  rewrite rebuild_value; [apply IH; intros ? ? ?; apply H; now right |].
  intros t; destruct (expr_beq t x) eqn:E; [apply same_expr in E as -> | easy]; symmetry; apply H; now left.
Qed.

(* Facts are listed newest first, and the oldest equation for a name defines it. *)
Definition definitions_in := fold_right (fun a D =>
  match a with
  | Compare x Equal u =>
      let u := resolve D u in
      if unknown x &&& expr_beq (resolve D x) x &&& negb (mentions (expr_beq x) u) then (x, u) :: D else D
  | _ => D
  end) [].

Lemma definitions_agree v facts : all_say v facts -> agree v (definitions_in facts).
Proof.
  induction facts as [| a facts IH]; [easy |]; intros [A H%IH]%all_say_cons.
  destruct a as [x [] u | | | | | | |]; try exact H; cbn [definitions_in fold_right]; fold (definitions_in facts).
  destruct (_ &&& _); [| exact H]; intros y w [[= <- <-] | ?]; [now rewrite resolve_value | now apply H].
Qed.

Definition bounds_in D := flat_map (fun a =>
  match a with
  | Compare a r b =>
      let a := resolve D a in let b := resolve D b in [(a, signs_of r, b); (b, flip (signs_of r), a)]
  | _ => []
  end).

Lemma bounds_bounded v D facts : agree v D -> all_say v facts -> bounded v (bounds_in D facts).
Proof.
  intros HD H a s b ([x r y | | | | | | |] & F%H & B)%in_flat_map; try easy; apply has_related in F.
  destruct B as [[= <- <- <-] | [[= <- <- <-] | []]]; rewrite !resolve_value by easy; [easy |].
  rewrite <- Ropp_minus_distr; now apply has_flip.
Qed.

(** * The ladder *)

Record context := Context { facts : list atom; defs : definitions; known : list bound; ladder : list positive }.
Definition context_of ladder facts := let D := definitions_in facts in Context facts D (bounds_in D facts) ladder.
Definition faithful v C := all_say v (facts C) /\ agree v (defs C) /\ bounded v (known C).

Lemma context_faithful v ladder facts : all_say v facts -> faithful v (context_of ladder facts).
Proof. split; [| split]; simpl; auto using bounds_bounded, definitions_agree. Qed.

Definition fast C := Fast.sign (Primitive_ops.PrimitiveFloat.PtoP 53) (known C).
Definition precise C bits e :=
  let s := fast C e in
  if shows Less s ||| shows Greater s ||| shows Equal s then s else Precise.sign (BigFloat.PtoP bits) (known C) e.

Lemma precise_sound v C bits : bounded v (known C) -> oracle v (precise C bits).
Proof. intros K e; unfold precise; destruct (_ ||| _); [now apply Fast.sign_sound | now apply Precise.sign_sound]. Qed.

Fixpoint nested_powers e :=
  match e with
  | Apply _ a => nested_powers a
  | Binary Power a _ => S (nested_powers a)
  | Binary _ a b => Nat.max (nested_powers a) (nested_powers b)
  | _ => O
  end.

(* The normal form is slow on a budget late in a game, so there every precision goes before it. *)
Definition if_deep (sign : expr -> signs) e := if (8 <? nested_powers e)%nat then sign e else any.

Definition rungs C :=
  let first := precise C (hd 128%positive (ladder C)) in
  fast C :: map (fun bits => if_deep (precise C bits)) (ladder C)
  ++ exact_sign first :: edge_sign (known C) (exact_sign first) :: tie_sign first 3
  :: map (fun bits => exact_sign (precise C bits)) (tl (ladder C)).

(* A test is put to the first rung, then to the second, and so on. *)
Definition climb C (test : (expr -> signs) -> bool) := some (fun sign => test (fun e => sign (resolve (defs C) e))) (rungs C).

Lemma climb_sound v C test : faithful v C -> climb C test = true -> exists sign, oracle v sign /\ test sign = true.
Proof.
  intros (_ & D & K) (sign & R & T)%some_spec; eexists; split; [| exact T].
  intros e; rewrite <- (resolve_value v (defs C) e D); generalize (resolve (defs C) e).
  assert (forall bits, oracle v (exact_sign (precise C bits))) by (intros; now apply exact_sign_sound, precise_sound).
  destruct R as [<- | [(bits & <- & _)%in_map_iff | [<- | [<- | [<- | (bits & <- & _)%in_map_iff]]]]%in_app_or];
    [now apply Fast.sign_sound | | apply H | now apply edge_sign_sound | now apply tie_sign_sound, precise_sound | apply H].
  intros t; unfold if_deep; destruct Nat.ltb; [now apply precise_sound | apply has_any].
Qed.

Definition ask C r e := climb C (fun sign => shows r (sign e)).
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

Definition is_true C a :=
  member a (facts C) |||
  match a with
  | Compare a r b => ask C r (a - b)%E
  | IsNot w => ruled_out C w
  | Even a => match whole_number C a with Some n => Z.even n | None => false end
  | Odd a => match whole_number C a with Some n => Z.odd n | None => false end
  | HasValue _ => true
  | HasPower a b => climb C (fun sign =>
      shows Greater (sign a) ||| shows AtLeast (sign a) &&& shows Greater (sign b) |||
      match whole_number C b with Some _ => shows Unequal (sign a) ||| shows Greater (sign b) | None => false end)
  | _ => false
  end.

Lemma is_true_sound v C a : faithful v C -> is_true C a = true -> says v a.
Proof.
  intros F [H%member_spec | H]%orb_prop; [now apply F |]; pose proof (fun e n => whole_number_sound v C e n F) as W.
  destruct a as [a r b | | w | a | a | | a b |]; try easy; cbn [says].
  - apply (ask_sound v _ _ _ F) in H; destruct r; simpl in *; lra.
  - now apply (ruled_out_sound v C).
  - destruct whole_number eqn:E; [apply Z.even_spec in H as [k ->]; exists k; auto | easy].
  - destruct whole_number eqn:E; [apply Z.odd_spec in H as [k ->]; exists k; auto | easy].
  - apply (climb_sound v _ _ F) in H as (sign & O & H); unfold has_power.
    destruct (whole_number C b) eqn:E; answers O; try lra;
      (assert (whole (value v b)) by (rewrite (W _ _ E); unfold whole; now rewrite Int_part_IZR));
      destruct (Rtotal_order (value v a) 0) as [| []]; auto; lra.
Qed.

Definition all_true C := every (is_true C).
Lemma all_true_sound v C l : faithful v C -> all_true C l = true -> all_say v l.
Proof. intros F H a A; apply (is_true_sound v C a F), (every_spec _ _ H), A. Qed.

(** * False *)

Definition fractional C sign b :=
  some (fun k => shows Greater (sign (b - $k)%E) &&& shows Less (sign (b - $(k + 1))%E))
    match fraction (normal (precise C 128) (resolve (defs C) b)) with
    | Some c => [Qround.Qfloor c]
    | None => map (fun k => Z.of_nat k - 32)%Z (seq 0 64)
    end.

Definition false_by C sign a :=
  match a with
  | Compare a r b =>
      shows (opposite r) (sign (a - b)%E)
  | Is w => ruled_out C w
  | IsNot w => member (Is w) (facts C)
  | Even a => is_true C (Odd a)
  | Odd a => is_true C (Even a)
  | HasPower a b =>
      shows AtMost (sign a) &&& (shows AtLeast (sign a) ||| fractional C sign b) &&& (shows Less (sign a) ||| shows AtMost (sign b))
  | Exists (SMinus | SPlus) => ruled_out C (Roots SomeRoots)
  | _ => false
  end.

Lemma false_by_sound v C sign a : faithful v C -> oracle v sign -> false_by C sign a = true -> ~ says v a.
Proof.
  intros F O H; destruct a as [a r b | w | w | a | a | | a b | x]; try easy; cbn [false_by says] in *.
  - answers O; destruct r; simpl in *; lra.
  - now apply (ruled_out_sound v C).
  - now apply member_spec, F in H.
  - apply (is_true_sound v _ _ F) in H as [k ->]; intros [j E%eq_IZR]; lia.
  - apply (is_true_sound v _ _ F) in H as [k ->]; intros [j E%eq_IZR]; lia.
  - assert (fractional C sign b = true -> ~ whole (value v b)).
    { intros (k & _ & K)%some_spec W; clear H; answers O; unfold whole in W.
      enough (k < Int_part (value v b) < k + 1)%Z by lia; split; apply lt_IZR; lra. }
    answers O; intros [| [| []]]; lra || tauto.
  - destruct x; try easy; apply (ruled_out_sound v _ _ F) in H; now intros (? & [] & _).
Qed.

Definition some_false C l := climb C (fun sign => some (false_by C sign) l).
Lemma some_false_sound v C l : faithful v C -> some_false C l = true -> ~ all_say v l.
Proof. intros F (sign & O & (a & A & H)%some_spec)%(climb_sound v _ _ F) S; eapply false_by_sound; eauto. Qed.
