(* A general game, calculated move by move. *)
Set Warnings "-deprecated".
From Coq Require Import Arith Reals List Lra Bool.
From Ineko Require Import Rules Language Power Syntax Comparing Checker Replay.
From Ineko Require Import GeneralRules GeneralStatements GeneralPlays GeneralLanguage GeneralCaps GeneralNumbers GeneralLemmas.
Import ListNotations.
Open Scope R_scope.

Section Replay.
Variables (K : calculator) (is_level : bool).
Notation at_most X Y := (@surely K true X AtMost Y).

Definition cost_to P X := raised X (of_expr K (exponent_of P)).

(* Turn n is P's.  [own] is that player's sum so far, and [others] is the other's.  If p = q, they are the same. *)
Fixpoint replays P n own others (moves : list entry) next :=
  let cap := with_factor K P (span_num K P 0 n) in
  match moves with
  | [] => match next with Stuck => surely true cap Less own | CanMove => at_most own cap | Unstated => true end
  | (written, lo, hi) :: moves =>
      let X := match written with Some x => of_expr K x | None => raised (cap - own) (of_expr K ($1 / exponent_of P)) end in
      let spent := if written then (own + cost_to P X)%num else cap in
      (if written then at_most (count_num K 0) X &&& at_most spent cap else at_most own cap)
      &&& at_most (of_expr K lo) X &&& at_most X (of_expr K hi)
      &&& replays (other P) (S n) (if is_level then spent else (others + cost_to (other P) X)%num) spent moves next
  end.

Context {v : point} {H : reliable v K}.
Notation g := (game_in v).
Hypotheses (positive : positive_exponents g) (levelled : is_level = true -> level g).

Lemma cost_to_stands P S X h x : stands S (sum_pow (exponent g P) h) -> stands X x -> 0 <= x ->
  stands (S + cost_to P X) (sum_pow (exponent g P) (x :: h)).
Proof.
  intros; cbn [sum_pow]; rewrite Rplus_comm; apply (operation_stands Add), raised_stands; try easy.
  destruct P; [apply (of_expr_stands (Var 0)) | apply (of_expr_stands (Var 1))].
Qed.

Lemma replays_sound next moves : forall h own others, replays (mover g h) (turn h) own others moves next = true ->
  stands own (sum_pow (exponent g (mover g h)) h) -> stands others (sum_pow (exponent g (other (mover g h))) h) ->
  general_goes g h (map (read v) moves) next.
Proof.
  induction moves as [| [[written lo] hi] moves IH]; intros h own others; cbn [replays map read general_goes];
    set (Cap := with_factor _ _ _); pose proof (stuck_budget g h) as S; unfold budget in S;
    assert (C : stands Cap (cap g (mover g h) (turn h))) by (rewrite cap_at; apply with_factor_stands, span_stands).
  { intros T A _; destruct next; [pose proof (surely_sound _ _ _ _ _ _ T C A) as R | pose proof (surely_sound _ _ _ _ _ _ T A C) as R | easy];
      unfold related in R; rewrite S; lra. }
  set (X := match written with Some x => of_expr K x | None => _ end); set (spent := if written then (own + _)%num else _).
  intros [[[fits low]%andb_prop high]%andb_prop rest]%andb_prop A B.
  assert (exists x, general_chosen g h (match written with Some x => Exactly (value v x) | None => Largest end) x /\
    0 <= x /\ stands X x /\ stands spent (sum_pow (exponent g (mover g h)) (x :: h))) as (x & chosen & x0 & SX & Sspent).
  { destruct written as [e |].
    - apply andb_prop in fits as [T fits]; pose proof (surely_sound _ _ _ _ _ _ T (count_stands K 0) (of_expr_stands e)) as N.
      pose proof (cost_to_stands _ _ _ _ _ A (of_expr_stands e) N) as sum.
      exists (value v e); repeat split; auto using of_expr_stands; [exact (surely_sound _ _ _ _ _ _ fits sum C) | apply of_expr_stands].
    - pose proof (surely_sound _ _ _ _ _ _ fits A C) as room; unfold related in room; assert (N : ~ stuck g h) by (rewrite S; lra).
      exists (greedy_move g h); split; [now apply greedy_largest | split; [apply power_nonneg | split]].
      + apply raised_stands; [now apply (operation_stands Sub) | | unfold budget; lra].
        destruct (mover g h); [apply (of_expr_stands ($1 / Var 0)) | apply (of_expr_stands ($1 / Var 1))].
      + cbn [sum_pow]; rewrite greedy_spends by easy; unfold budget, Rminus; now rewrite Rplus_assoc, Rplus_opp_l, Rplus_0_r. }
  exists x; split; [easy | split; [split |]].
  - exact (surely_sound _ _ _ _ _ _ low (of_expr_stands lo) SX).
  - exact (surely_sound _ _ _ _ _ _ high SX (of_expr_stands hi)).
  - specialize (IH (x :: h)); rewrite mover_cons, other_other in IH; apply (IH _ _ rest); [| easy].
    destruct is_level; [| now apply cost_to_stands].
    replace (exponent g (other (mover g h))) with (exponent g (mover g h)); [easy |].
    pose proof (positive (other (mover g h))); rewrite <- (Rmult_1_l (exponent g (other _))).
    rewrite <- (levelled eq_refl (mover g h) (other (mover g h))); field; lra.
Qed.
End Replay.

Theorem general_replayed bits values given shown moves next :
  (let C := context_of bits (rev given) in
   all_true C shown &&& with_rules C (fun F is_level =>
     by_calculating C (fun K => replays K is_level F 1 (count_num K 0) (count_num K 0) moves next))) = true ->
  let v := at_values values in
  implication (map (says v) given)
    (conjunction (map (says v) shown ++ [general_goes (game_in v) [] (map (read v) moves) next])).
Proof.
  intros [S D]%andb_prop v; apply implication_says; intros A.
  assert (F : faithful v (context_of bits (rev given))) by (apply context_faithful; intros a B%in_rev; auto).
  destruct (with_rules_sound v _ _ F D) as (G%playable_positive & is_level & L & (K & [R] & T)%(by_calculating_sound v _ _ F)).
  apply conjunction_all, Forall_app; split; [apply conjunction_all, conjunction_says, (all_true_sound v _ _ F S) |].
  repeat constructor; apply (replays_sound K is_level G L next moves [] _ _ T); apply (count_stands K 0).
Qed.
