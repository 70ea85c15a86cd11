(* A list of facts, read as definitions of names and as bounds for intervals. *)
Set Warnings "-deprecated".
From Coq Require Import ZArith Reals QArith Qreals Qround List Lra Lia Bool.
From Ineko Require Import Rules Language Syntax Signs Enclosure.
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
  destruct a as [x [] u | | | | | | | | | |]; try exact H; cbn [definitions_in fold_right]; fold (definitions_in facts).
  destruct (_ &&& _); [| exact H]; intros y w [[= <- <-] | ?]; [now rewrite resolve_value | now apply H].
Qed.

(* The signs that a base may have, if its power with the exponent e is defined. *)
Definition base_signs e :=
  match fraction e with
  | Some c => Signs (Qeq_bool c (inject_Z (Qfloor c))) (0 <? Qnum c)%Z true
  | None => any
  end.

Lemma base_signs_sound v x e : has_power x (value v e) -> has (base_signs e) x.
Proof.
  unfold base_signs; destruct fraction as [c |] eqn:F; [rewrite (fraction_value v _ _ F) | easy].
  intros H; repeat split; cbn [below zero].
  - destruct Qeq_bool eqn:E; [easy |]; destruct H as [| [| [_ W]]]; try lra; elim (Qeq_bool_neq _ _ E).
    red in W; rewrite <- Q2R_whole in W; apply eqR_Qeq in W; revert W; generalize (Int_part (Q2R c)); intros n W.
    rewrite (Qfloor_comp _ _ W); change (c == inject_Z (Qfloor (inject_Z n)))%Q; now rewrite Qfloor_Z.
  - destruct (Z.ltb_spec 0 (Qnum c)) as [| N]; [easy |]; destruct H as [| [[_ P] |]]; try lra.
    rewrite <- Q2R_whole in P; apply Rlt_Qlt in P; unfold Qlt in P; simpl in P; lia.
Qed.

Definition bounds_in D := flat_map (fun a =>
  match a with
  | Compare a r b =>
      let a := resolve D a in let b := resolve D b in [(a, signs_of r, b); (b, flip (signs_of r), a)]
  | HasPower a e => let s := base_signs (resolve D e) in if below s && zero s then [] else [(resolve D a, s, $0)]
  | _ => []
  end).

Lemma bounds_bounded v D facts : agree v D -> all_say v facts -> bounded v (bounds_in D facts).
Proof.
  intros HD H a s b ([x r y | | | | | | x y | | | |] & F%H & B)%in_flat_map; try easy.
  - apply has_related in F; destruct B as [[= <- <- <-] | [[= <- <- <-] | []]]; rewrite !resolve_value by easy; [easy |].
    rewrite <- Ropp_minus_distr; now apply has_flip.
  - cbv zeta in B; destruct andb; [easy |]; destruct B as [[= <- <- <-] | []].
    rewrite Rminus_0_r; apply (base_signs_sound v); now rewrite !resolve_value.
Qed.

(* Adds the facts that are new.  A fact that is listed twice would slow every enclosure. *)
Definition learn (new facts : list atom) := fold_left (fun facts a => if member a facts then facts else a :: facts) new facts.

Lemma learn_sound v new : forall facts, all_say v new -> all_say v facts -> all_say v (learn new facts).
Proof.
  induction new as [| a new IH]; [easy |]; intros facts [A N]%all_say_cons H; apply IH; [easy |].
  destruct member; [easy | now apply all_say_cons].
Qed.

(** * Contexts *)

Record context := Context { facts : list atom; defs : definitions; known : list bound; levels : list positive }.
Definition context_of levels facts := let D := definitions_in facts in Context facts D (bounds_in D facts) levels.
Definition faithful v C := all_say v (facts C) /\ agree v (defs C) /\ bounded v (known C).

Lemma context_faithful v levels facts : all_say v facts -> faithful v (context_of levels facts).
Proof. split; [| split]; simpl; auto using bounds_bounded, definitions_agree. Qed.

Definition fast C := Fast.sign (Primitive_ops.PrimitiveFloat.PtoP 53) (known C).
Definition precise C bits e :=
  let s := fast C e in
  if shows Less s ||| shows Greater s ||| shows Equal s then s else Precise.sign (BigFloat.PtoP bits) (known C) e.

Lemma precise_sound v C bits : bounded v (known C) -> oracle v (precise C bits).
Proof. intros K e; unfold precise; destruct (_ ||| _); [now apply Fast.sign_sound | now apply Precise.sign_sound]. Qed.

(* Over a range, more precision seldom tells more, and costs a hundred times as much. *)
Definition frugal C e := if mentions unknown e then fast C e else precise C (hd 128%positive (levels C)) e.

Lemma frugal_sound v C : bounded v (known C) -> oracle v (frugal C).
Proof. intros K e; unfold frugal; destruct mentions; [now apply Fast.sign_sound | now apply precise_sound]. Qed.

(* An oracle for expressions in which the definitions have not yet been followed. *)
Definition resolved C (sign : expr -> signs) e := sign (resolve (defs C) e).

Lemma resolved_sound v C sign : faithful v C -> oracle v sign -> oracle v (resolved C sign).
Proof. intros (_ & D & _) O e; rewrite <- (resolve_value v (defs C) e D); apply O. Qed.
