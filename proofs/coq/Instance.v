(* A statement at other values of its variables, and equals put for equals. *)
Set Warnings "-deprecated".
From Coq Require Import Arith Reals List Lra Bool.
From Ineko Require Import Rules Language Syntax.
Import ListNotations.
Open Scope R_scope.

(** * Instances *)

Section Instance.
(* A variable that is not listed stays as it is. *)
Variable values : list (nat * expr).

Definition entry_for i := find (fun t => Nat.eqb i (fst t)) values.
Definition value_for i := match entry_for i with Some t => snd t | None => Var i end.
Definition moves i := if entry_for i then true else false.
Definition moves_exponent := moves 0 || moves 1.
(* Whether one of the first n variables moves. *)
Definition moves_below n := existsb moves (seq 0 n).

Definition side_of x := match x with SMinus => Some Lower | SPlus => Some Upper | _ => None end.
(* The fixed point that takes the place of a quantity. *)
Definition moved_root x := if moves 2 then side_of x else None.

Definition instance := rebuild (fun e =>
  match e with
  | Var i => value_for i
  | Ratio => if moves_exponent then value_for 0 / value_for 1 else e
  | Threshold => if moves_exponent then Binary Pow $2 (value_for 0 / value_for 1 - $1) else e
  | Quantity x => match moved_root x with Some s => Apply (FixedPoint s) (value_for 2) | None => e end
  | _ => e
  end)%E.

Fixpoint atom_instance a :=
  match a with
  | Compare a r b => Compare (instance a) r (instance b) | HasPower a b => HasPower (instance a) (instance b)
  | Even a => Even (instance a) | Odd a => Odd (instance a) | HasValue a => HasValue (instance a)
  | Exists x => match moved_root x with Some s => ExistsAt s (value_for 2) | None => a end
  | ExistsAt s a => ExistsAt s (instance a)
  | Not a => Not (atom_instance a) | Joined c a b => Joined c (atom_instance a) (atom_instance b)
  | Is _ | IsNot _ => a
  end.

(* Whether a part depends on a parameter that moves, in a way that the instance cannot show. *)
Definition lost_quantity x := if side_of x then moves_exponent else moves_below (quantity_reach x).
Definition lost := mentions (fun e =>
  match e with Apply (Phi | FixedPoint _) _ => moves_exponent | Quantity x => lost_quantity x | _ => false end).

Fixpoint atom_lost a :=
  match a with
  | Compare a _ b | HasPower a b => lost a || lost b
  | Even a | Odd a | HasValue a => lost a
  | Exists x => lost_quantity x | ExistsAt _ a => moves_exponent || lost a
  | Not a => atom_lost a | Joined _ a b => atom_lost a || atom_lost b
  | Is w | IsNot w => moves_below (answer_reach w)
  end.

Variable v : point.
Definition moved_point : point := fun i => value v (value_for i).

Lemma stays i : moves i = false -> moved_point i = v i.
Proof. unfold moves, moved_point, value_for; now destruct entry_for. Qed.

Lemma stays_below n : moves_below n = false -> forall i, (i < n)%nat -> moved_point i = v i.
Proof.
  intros H i I; apply stays; rewrite <- (seq_nth 0 0 I : _ = i); apply existsb_nth; [now rewrite seq_length | exact H].
Qed.

Ltac staying := unfold moves_exponent in *;
  repeat match goal with H : _ || _ = false |- _ => apply orb_false_elim in H as [? ?] end;
  repeat match goal with H : moves _ = false |- _ => rewrite ?(stays _ H); clear H end.

Lemma quantity_instance x : lost_quantity x = false ->
  describe moved_point x = match moved_root x with Some s => fixed_point v s (moved_point 2%nat) | None => describe v x end.
Proof.
  unfold lost_quantity, moved_root; destruct (side_of x) eqn:S; intros H.
  - destruct (moves 2) eqn:M, x; try discriminate; injection S as <-; cbn [describe fixed_point]; now staying.
  - destruct (moves 2); now apply describe_within, stays_below.
Qed.

Lemma instance_value e : lost e = false -> value v (instance e) = value moved_point e.
Proof.
  unfold instance, lost; induction e as [| i | | | | x | f a IH | o a IHa b IHb]; cbn [mentions rebuild]; try easy.
  - intros _; destruct moves_exponent eqn:M; [easy | cbn [value]; now staying].
  - intros _; destruct moves_exponent eqn:M; [apply raise_nonneg; simpl; lra | cbn [value]; now staying].
  - intros [H _]%orb_false_elim; cbn [value]; rewrite (quantity_instance x H); now destruct moved_root.
  - intros [H A%IH]%orb_false_elim; cbn [value]; rewrite A; clear IH A.
    destruct f; try easy; unfold apply, fixed_point; now staying.
  - intros [A%IHa B%IHb]%orb_false_elim; cbn [value]; now rewrite A, B.
Qed.

Lemma instance_says a : atom_lost a = false -> says v (atom_instance a) <-> says moved_point a.
Proof.
  induction a as [| w | w | | | | | x | s a | a IH | c a IHa b IHb]; cbn [atom_lost atom_instance]; intros H;
    try (apply orb_false_elim in H as [A B]; cbn [says]; now rewrite !instance_value);
    try (cbn [says]; now rewrite ?instance_value).
  1, 2: cbn [says]; now rewrite (answered_within v _ w (stays_below _ H)).
  - cbn [says]; rewrite (quantity_instance x H); now destruct moved_root.
  - apply orb_false_elim in H as [A B]; cbn [says]; rewrite instance_value by easy; unfold fixed_point; now staying.
  - cbn [says]; now rewrite IH.
  - apply orb_false_elim in H as [A%IHa B%IHb]; destruct c; cbn [says]; now rewrite A, B.
Qed.

Definition nothing_lost := every (fun a => negb (atom_lost a)).

Lemma instances_say l : nothing_lost l = true -> all_say v (map atom_instance l) <-> all_say moved_point l.
Proof.
  induction l as [| a l IH]; [easy |]; intros [A%negb_true_iff%instance_says L%IH]%andb_prop.
  cbn [map]; now rewrite !all_say_cons, A, L.
Qed.
End Instance.

(** * Equals for equals *)

Fixpoint matching facts a b :=
  expr_beq a b ||| member (Compare a Equal b) facts ||| member (Compare b Equal a) facts |||
  match a, b with
  | Apply f a, Apply g b => function_beq f g &&& matching facts a b
  | Binary o a a', Binary o' b b' => operator_beq o o' &&& matching facts a b &&& matching facts a' b'
  | _, _ => false
  end.

Lemma matching_sound v facts : all_say v facts -> forall a b, matching facts a b = true -> value v a = value v b.
Proof.
  intros F; induction a as [| | | | | | f a IH | o a IH a' IH']; intros b; cbn [matching];
    (intros [[[<-%same_expr | H%member_spec%F]%orb_prop | H%member_spec%F]%orb_prop | H]%orb_prop;
       [reflexivity | exact H | symmetry; exact H |]); try discriminate; destruct b; try discriminate; cbn [value].
  - apply andb_prop in H as [<-%internal_function_dec_bl ->%IH]; reflexivity.
  - apply andb_prop in H as [[<-%internal_operator_dec_bl ->%IH]%andb_prop ->%IH']; reflexivity.
Qed.

Definition atoms_match facts a b :=
  match a, b with
  | Compare a r a', Compare b s b' => relation_beq r s &&& matching facts a b &&& matching facts a' b'
  | HasPower a a', HasPower b b' => matching facts a b &&& matching facts a' b'
  | ExistsAt s a, ExistsAt t b => side_beq s t &&& matching facts a b
  | _, _ => false
  end.

Lemma atoms_match_sound v facts a b : all_say v facts -> atoms_match facts a b = true -> says v b -> says v a.
Proof.
  intros F H; destruct a, b; try discriminate; cbn [atoms_match says] in *; passed;
    repeat match goal with
    | H : matching _ _ _ = true |- _ => apply (matching_sound v _ F) in H as ->
    | H : relation_beq _ _ = true |- _ => apply internal_relation_dec_bl in H as ->
    | H : side_beq _ _ = true |- _ => apply internal_side_dec_bl in H as ->
    end; easy.
Qed.
