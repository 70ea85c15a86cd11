(* A general game, move by move, as comparisons between expressions. *)
Set Warnings "-deprecated".
From Coq Require Import Arith Reals List Lra Bool.
From Ineko Require Import Rules Language Power Syntax Comparing Checker Replay.
From Ineko Require Import GeneralRules GeneralStatements GeneralPlays GeneralLanguage GeneralCaps GeneralNumbers GeneralLemmas.
Import ListNotations.
Open Scope R_scope.

Definition cap_of P n :=
  match P with Alice => Var 2 * Binary Power (count n) (Var 4) | Bazza => Binary Power (count n) (Var 5) end%E.

Lemma cap_of_value v P n : value v (cap_of P n) = cap (game_in v) P n.
Proof. rewrite cap_at, span_0, <- (count_value v); destruct P; [easy | symmetry; apply Rmult_1_l]. Qed.

(* Turn n is P's.  [own] is that player's sum so far, and [others] is the other's. *)
Fixpoint general_demands P n own others (moves : list entry) next :=
  let purse := (cap_of P n - own)%E in let e := exponent_of P in
  match moves with
  | [] => match next with Stuck => [Compare purse Less $0] | CanMove => [Compare $0 AtMost purse] | Unstated => [] end
  | (written, lo, hi) :: moves =>
      let x := match written with Some x => x | None => Binary Power purse ($1 / e) end in
      let spent := match written with Some _ => (own + Binary Power x e)%E | None => cap_of P n end in
      [Compare $0 AtMost x; Compare (if written then spent else own) AtMost (cap_of P n); Compare lo AtMost x; Compare x AtMost hi]
      ++ general_demands (other P) (S n) (others + Binary Power x (exponent_of (other P)))%E spent moves next
  end.

Lemma general_demands_sound v next moves : let g := game_in v in positive_exponents g -> forall h own others,
  value v own = sum_pow (exponent g (mover g h)) h -> value v others = sum_pow (exponent g (other (mover g h))) h ->
  all_say v (general_demands (mover g h) (turn h) own others moves next) -> general_goes g h (map (read v) moves) next.
Proof.
  intros g positive; assert (E : forall P, value v (exponent_of P) = exponent g P) by now intros [].
  induction moves as [| [[written lo] hi] moves IH]; intros h own others A B; cbn [general_demands map read general_goes];
    pose proof (stuck_budget g h) as S; pose proof (cap_of_value v (mover g h) (turn h)) as K; fold g in K.
  { unfold budget in S; destruct next; autorewrite with say; cbn [says related value operate numeral]; rewrite ?S; easy || lra. }
  set (x := match written with Some x => x | None => _ end); set (spent := match written with Some _ => (own + _)%E | None => _ end).
  autorewrite with say; cbn [says related]; intros [(X & fits & low & high & _) rest]; change (value v $0) with 0 in *.
  assert (general_chosen g h (match written with Some x => Exactly (value v x) | None => Largest end) (value v x)
    /\ value v spent = value v own + value v x ^^ exponent g (mover g h)) as [C L].
  { unfold spent, x in *; destruct written; cbn [general_chosen value operate numeral] in *; rewrite ?E in *.
    - rewrite legal_budget; unfold budget; lra.
    - assert (N : ~ stuck g h) by (unfold budget in S; rewrite S; lra).
      pose proof (greedy_spends g positive h N) as spends; unfold greedy_move, budget in spends.
      rewrite K, A; split; [now apply greedy_largest | lra]. }
  exists (value v x); split; [easy | split; [easy |]]; clearbody x spent; specialize (IH (value v x :: h)).
  rewrite mover_cons, other_other in IH; refine (IH _ _ _ _ rest); cbn [value operate sum_pow]; rewrite ?E; lra.
Qed.

Theorem general_replayed bits values given shown moves next :
  (let C := context_of bits (rev given) in
   all_true C shown &&& with_rules C (fun F _ => all_true C (general_demands F 1 $0 $0 moves next))) = true ->
  let v := at_values values in
  implication (map (says v) given)
    (conjunction (map (says v) shown ++ [general_goes (game_in v) [] (map (read v) moves) next])).
Proof.
  intros [S D]%andb_prop v; apply implication_says; intros A.
  assert (F : faithful v (context_of bits (rev given))) by (apply context_faithful; intros a B%in_rev; auto).
  destruct (with_rules_sound v _ _ F D) as (G%playable_positive & _ & _ & T%(all_true_sound v _ _ F)).
  apply conjunction_all, Forall_app; split; [apply conjunction_all, conjunction_says, (all_true_sound v _ _ F S) |].
  repeat constructor; now apply (general_demands_sound v next moves G [] $0 $0).
Qed.
