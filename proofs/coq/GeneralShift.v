(* The step shift: an outcome from that of a game in which its winner is no better off. *)
Set Warnings "-deprecated".
From Coq Require Import Arith Reals List Lra Lia Bool.
From Ineko Require Import Rules Language Power Syntax Comparing Monotone Compound Checker.
From Ineko Require Import GeneralRules GeneralStatements GeneralPlays GeneralGreedy GeneralLanguage.
From Ineko Require Import GeneralQuantities GeneralCaps GeneralNumbers.
Import ListNotations.
Open Scope R_scope.

(** * Monotonicity *)

(* The two ways of playing, each with its last turn. *)
Definition ways := [(GeneralOptimal, GeneralOptimalEnd); (GeneralGreedy, GeneralGreedyEnd)].

(* If P wins at v, then P wins at w, and no later. *)
Definition helps P v w := forall way last, In (way, last) ways -> answered v (way (won_by P)) ->
  answered w (way (won_by P)) /\
  (defined (describe v last) -> defined (describe w last) /\ the (describe w last) <= the (describe v last)).

Lemma helps_intro P v w : playable v -> playable w -> carries (game_in v) P (game_in w) P ->
  (forall a b a' b' n, greedy (game_in v) a -> greedy (game_in v) b -> greedy (game_in w) a' -> greedy (game_in w) b' ->
     loses (game_in v) (other P) a b n -> exists m, (m <= n)%nat /\ loses (game_in w) (other P) a' b' m) -> helps P v w.
Proof.
  intros V%playable_positive W%playable_positive (wins & in_time & _) sooner way last [[= <- <-] | [[= <- <-] | []]];
    cbn [describe].
  - rewrite !optimal_won; intros A; split; [auto |]; intros (n & -> & B%in_time)%(optimal_end_of _ _ A).
    exact (optimal_ends_by _ _ _ B).
  - rewrite !greedy_won, !greedy_wins_rooms by easy; intros [n O].
    destruct (general_strategies_exist_holds _ V) as [(s & S & _) _], (general_strategies_exist_holds _ W) as [(t & T & _) _].
    destruct (sooner s s t t n S S T T) as (m & M%le_INR & O'%outlasts_loses); try easy; [now apply outlasts_loses |].
    destruct (greedy_ends_on _ V _ _ O) as [_ ->], (greedy_ends_on _ W _ _ O') as [? ->]; eauto.
Qed.

Lemma better_for_alice v w : playable v -> playable w -> w 0%nat = v 0%nat -> w 1%nat = v 1%nat -> w 6%nat = v 6%nat ->
  v 2%nat <= w 2%nat -> v 4%nat <= w 4%nat -> w 5%nat <= v 5%nat -> helps Alice v w /\ helps Bazza w v.
Proof.
  intros V W E0 E1 E6 L A B.
  assert (hers : forall m n, (m < n)%nat -> factor v Alice * span (growth v Alice) m n <= factor w Alice * span (growth w Alice) m n).
  { intros m n M; apply Rmult_le_compat; [apply Rlt_le, V | apply span_nonneg; [apply V | lia] | easy |].
    apply span_rises; [split; [apply V |] |]; easy. }
  assert (his : forall m n, (m < n)%nat -> factor w Bazza * span (growth w Bazza) m n <= factor v Bazza * span (growth v Bazza) m n).
  { intros m n M; apply Rmult_le_compat_l; [apply Rle_0_1 | apply span_rises; [split; [apply W |] |]; easy]. }
  assert (G : game_in w = game_of (v 0%nat) (v 1%nat) (cap (game_in w) Alice) (cap (game_in w) Bazza) (first (game_in v)))
    by (unfold game_in; now rewrite E0, E1, E6).
  assert (turns : forall n, whose (game_in w) n = whose (game_in v) n) by now rewrite G.
  assert (carries (game_in v) Alice (game_in w) Alice /\ carries (game_in w) Bazza (game_in v) Bazza) as [].
  { rewrite G; apply (optimal_monotone_holds _ _ (cap (game_in v) Alice) _ (cap (game_in v) Bazza)); intros; rewrite !cap_at; auto. }
  assert (M : greedy_better_for_alice (game_in v) (game_in w)).
  { rewrite G; apply (greedy_monotone_holds _ _ (cap (game_in v) Alice) _ (cap (game_in v) Bazza)); try apply V; rewrite <- G;
      change (game_of _ _ _ _ _) with (game_in v); intros n [N T]; rewrite !gain_at, turns, T; [apply hers | apply his]; lia. }
  split; apply helps_intro; try easy; intros a b a' b' n ? ? ? ?; [now apply M | now apply (M a' b' a b)].
Qed.

(** * The step *)

(* The player who is helped by the way from c to x, if c stands in the relation r to x. *)
Definition helped r x :=
  if inequality r then
    match x with
    | 2%nat | 4%nat => Some (if rightward r then Alice else Bazza)
    | 5%nat => Some (if rightward r then Bazza else Alice)
    | _ => None
    end
  else None.

Lemma helped_sound v r x P c : helped r x = Some P -> related r c (v x) -> playable v -> playable (update v x c) ->
  helps P (update v x c) v /\ helps (other P) v (update v x c).
Proof.
  intros E R V W; destruct r; try discriminate; destruct x as [| [| [| [| [| []]]]]]; try discriminate; injection E as <-;
    cbn [other related] in *; (apply better_for_alice || apply and_comm, better_for_alice); try easy; cbn; lra.
Qed.

(* Whether an atom that holds at the anchor, with the rest of the goal, holds here. *)
Definition shifts C x P goal a :=
  negb (atom_depends x a) |||
  some (fun '(way, last) =>
    let wins := Is (way (won_by P)) in
    member a [wins; IsNot (way (won_by (other P)))] ||| atom_beq a (Exists last) &&& (member wins goal ||| is_true C a) |||
    match a with
    | Compare u AtMost w =>
        expr_beq u (Quantity last) &&& negb (depends x w) &&& member wins goal &&& member (Exists last) goal |||
        expr_beq w (Quantity last) &&& negb (depends x u) &&& all_true C [Is (way (won_by (other P))); Exists last]
    | _ => false
    end) ways.

Lemma shifts_sound v C x c P goal a : faithful v C -> helps P (update v x c) v -> helps (other P) v (update v x c) ->
  all_say (update v x c) goal -> says (update v x c) a -> shifts C x P goal a = true -> says v a.
Proof.
  intros F there back G A [I%negb_true_iff | ([way last] & W & H)%some_spec]%orb_prop; [now apply (atom_independent v x c) |].
  specialize (there _ _ W); specialize (back _ _ W); cbv zeta in H.
  apply orb_prop in H as [[[<- | [<- | []]]%member_spec | [->%same_atom H]%andb_prop]%orb_prop | H]; cbn [says] in *; try tauto.
  - apply orb_prop in H as [H%member_spec%G | H%(is_true_sound v _ _ F)]; cbn [says] in H; tauto.
  - destruct a as [u [] w | | | | | | | | | |]; try discriminate.
    apply orb_prop in H as [[[[->%same_expr I%negb_true_iff]%andb_prop B%member_spec%G]%andb_prop D%member_spec%G]%andb_prop
                           | [[->%same_expr I%negb_true_iff]%andb_prop B%(all_true_sound v _ _ F)]%andb_prop];
      autorewrite with say in B; cbn [says related] in *; rewrite (independent v x c _ I) in A; cbn [value] in *.
    + destruct (proj2 (there B) D); lra.
    + destruct B as (B & D & _), (proj2 (back B) D); lra.
Qed.

Definition by_shifting c r x anchored C goal :=
  match helped r x with
  | Some P =>
      let there := Compare (Var x) Equal c :: filter (fun a => negb (atom_depends x a)) (learn (domain c) (facts C)) in
      let atoms := with_conditions goal in
      negb (depends x c) &&& is_playable C &&& all_true C (domain c ++ [Compare c r (Var x)])
      &&& is_playable (context_of (levels C) there) &&& every (shifts C x P atoms) atoms
      &&& check (levels C) (learn [Compare $0 Less (Var 2)] there) goal anchored
  | None => false
  end.

Lemma by_shifting_sound c r x anchored v C goal : faithful v C -> by_shifting c r x anchored C goal = true -> hold v goal.
Proof.
  unfold by_shifting; destruct helped as [P |] eqn:E; [| easy]; set (there := _ :: filter _ _).
  intros F [[[[[I%negb_true_iff V%(is_playable_sound v _ F)]%andb_prop A%(all_true_sound v _ _ F)]%andb_prop W]%andb_prop S]%andb_prop G]%andb_prop.
  autorewrite with say in A; destruct A as (D & A & _); set (w := update v x (value v c)).
  assert (T : all_say w there).
  { apply all_say_cons; split; [unfold w; cbn [says related value]; now rewrite update_at, independent |].
    intros a [B%(learn_sound v _ _ D (proj1 F)) N%negb_true_iff]%filter_In; now apply atom_independent. }
  apply (is_playable_sound w _ (context_faithful _ _ _ T)) in W; destruct (helped_sound v _ _ _ _ E A V W).
  apply (check_sound _ _ w) in G as [G _]; [| apply learn_sound; [intros a [<- | []]; exact (proj1 (proj2 (proj2 W)) Alice) | easy]].
  intros a B; apply (shifts_sound v C x (value v c) P (with_conditions goal)); auto; exact (every_spec _ _ S _ B).
Qed.
