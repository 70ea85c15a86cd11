(* A game, move by move, as comparisons between expressions. *)
Set Warnings "-deprecated".
From Coq Require Import Arith Reals List Lra Bool.
From Ineko Require Import Rules Language Power Budgets Syntax Comparing Checker.
Import ListNotations.
Open Scope R_scope.

(* A move, or None for the largest one, and its two bounds. *)
Definition entry := (option expr * expr * expr)%type.
Definition read v '((x, lo, hi) : entry) :=
  (match x with Some x => Exactly (value v x) | None => Largest end, value v lo, value v hi).

(* A and B are what Alice and Bazza have left, before the income of the next turn. *)
Fixpoint demands (alice : bool) A B (moves : list entry) next :=
  let A := (A + Var 2)%E in let B := (B + $1)%E in
  let purse := if alice then A else B in let e := if alice then Var 0 else Var 1 in
  match moves with
  | [] => match next with Stuck => [Compare purse Less $0] | CanMove => [Compare $0 AtMost purse] | Unstated => [] end
  | (written, lo, hi) :: moves =>
      let x := match written with Some x => x | None => Binary Power purse ($1 / e) end in
      let unspent := match written with Some _ => purse - Binary Power x e | None => $0 end%E in
      [Compare $0 AtMost x; Compare $0 AtMost (if written then unspent else purse); Compare lo AtMost x; Compare x AtMost hi]
      ++ if alice then demands false unspent (B - Binary Power x (Var 1))%E moves next
         else demands true (A - Binary Power x (Var 0))%E unspent moves next
  end.

Lemma demands_sound v next moves : admissible v -> forall h A B,
  value v A = v 2%nat * INR (length h) - sum_pow (v 0%nat) h -> value v B = INR (length h) - sum_pow (v 1%nat) h ->
  all_say v (demands (Nat.odd (turn h)) A B moves next) -> goes (v 0%nat) (v 1%nat) (v 2%nat) h (map (read v) moves) next.
Proof.
  intros (Hp & Hq & _); induction moves as [| [[written lo] hi] moves IH]; intros h A B HA HB; cbn [demands map read goes];
    set (purse := if Nat.odd (turn h) then (A + Var 2)%E else (B + $1)%E);
    assert (P : value v purse = budget (v 0%nat) (v 1%nat) (v 2%nat) h)
      by (unfold purse, budget, mover; destruct Nat.odd; unfold turn; rewrite S_INR; cbn [value operate numeral]; lra);
    pose proof (stuck_budget (v 0%nat) (v 1%nat) (v 2%nat) Hp Hq h) as S.
  { destruct next; autorewrite with say; cbn [says related value numeral]; rewrite ?S; easy || lra. }
  set (e := if Nat.odd (turn h) then Var 0 else Var 1).
  assert (E : value v e = exponent (v 0%nat) (v 1%nat) h) by (unfold e, exponent, mover; now destruct Nat.odd).
  set (x := match written with Some x => x | None => _ end); set (unspent := match written with Some _ => (purse - _)%E | None => _ end).
  autorewrite with say; cbn [says related]; intros [(X & fits & low & high & _) rest]; change (value v $0) with 0 in *.
  assert (chosen (v 0%nat) (v 1%nat) (v 2%nat) h (match written with Some x => Exactly (value v x) | None => Largest end) (value v x)
    /\ value v unspent = value v purse - value v x ^^ value v e) as [C L].
  { unfold unspent, x in *; destruct written; cbn [chosen value operate numeral] in *; rewrite ?P, ?E in *.
    - rewrite legal_budget by easy; lra.
    - split; [apply greedy_move_largest; auto; rewrite S; lra |].
      rewrite power_of_root; [lra | unfold exponent; now destruct mover | lra]. }
  exists (value v x); split; [easy | split; [easy |]]; clearbody x unspent; clear C E P fits.
  specialize (IH (value v x :: h)); change (turn (_ :: h)) with (Datatypes.S (turn h)) in IH.
  rewrite Nat.odd_succ, <- Nat.negb_odd in IH; cbn [length sum_pow] in IH; rewrite S_INR in IH; unfold purse, e in L.
  destruct Nat.odd; refine (IH _ _ _ _ rest); cbn [value operate numeral] in *; lra.
Qed.

Theorem replayed bits values given shown moves next :
  (let C := context_of bits (rev given) in
   all_true C shown &&& in_game C &&& all_true C (demands true $0 $0 moves next)) = true ->
  let v := at_values values in
  implication (map (says v) given)
    (conjunction (map (says v) shown ++ [goes (v 0%nat) (v 1%nat) (v 2%nat) [] (map (read v) moves) next])).
Proof.
  intros [[S G]%andb_prop D]%andb_prop v; apply implication_says; intros A.
  assert (F : faithful v (context_of bits (rev given))) by (apply context_faithful; intros a B%in_rev; auto).
  apply conjunction_all, Forall_app; split; [apply conjunction_all, conjunction_says, (all_true_sound v _ _ F S) |].
  repeat constructor; apply (demands_sound v next moves (in_game_sound v _ F G) [] $0 $0); [simpl; lra .. |].
  exact (all_true_sound v _ _ F D).
Qed.
