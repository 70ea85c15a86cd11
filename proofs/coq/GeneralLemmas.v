(* The steps patient and plan: the conditions of Lemmas A and B, calculated move by move. *)
Set Warnings "-deprecated".
From Coq Require Import Arith Reals List Lra Lia Bool.
From Ineko Require Import Rules Language Power Syntax Comparing.
From Ineko Require Import GeneralRules GeneralStatements GeneralPlays GeneralLanguage GeneralQuantities GeneralCaps.
From Ineko Require Import GeneralSpreads GeneralNumbers.
Import ListNotations.
Open Scope R_scope.

(* The plans that bound his spread.  In an even one of 2 to [apart] moves, the first move is greedy. *)
Inductive best_spread := Greedily | Evenly (apart : nat).

Section Conditions.
Variables (K : calculator) (F he : player) (is_level : bool) (N : nat).
Notation she := (other he).
Notation t := (his_turn F he).

(** * Worths *)

Definition rise i k := span_num K he (t i) (t k).
Definition cost X := raised X (ratio_num K she).
(* Adds a term to W, which is the worth of i moves. *)
Definition after i W X := match i with O => X | _ => (W + X)%num end : num K.
Definition after_greedy k W := after (k - 1) W (cost (rise (k - 1) k)).
Definition all_greedy k W := if is_level then rise 0 k else after_greedy k W.
Fixpoint greedy_worth k := match k with O => count_num K 0 | S j => after_greedy k (greedy_worth j) end.
Definition even_num i last := (rise i last / count_num K (last - i))%num.

(* The worth of the first k moves, from that of one fewer. *)
Definition next_worth i last :=
  let head := greedy_worth i in let each := cost (even_num i last) in
  fun k W => if (i <? k) && (k <=? last) then after i head (count_num K (k - i) * each)%num else after_greedy k W.

Definition few terms := terms <=? 200.

(* Whether P holds out against T(W, n), or beats it. *)
Definition withstands P (strictly short : bool) W n :=
  surely false W Greater (count_num K 0) &&&
  surely short (lambda_num K)
    match P, strictly with Alice, false => AtLeast | Alice, true => Greater | Bazza, false => AtMost | Bazza, true => Less end
    match he with
    | Bazza => W / span_num K Alice 0 n
    | Alice => raised (span_num K Bazza 0 n / W) (ratio_num K Alice)
    end.

Definition his_moves next test := walk next test (S N / 2) 0 (count_num K 0).

(** * The two steps *)

Definition head_moves apart k := if (2 <=? k) && (k <=? apart) then 1%nat else 0%nat.

Definition patient_test spread k M :=
  let short := match spread with Greedily => is_level || few k | Evenly _ => true end in
  let holds strictly n :=
    match spread with
    | Evenly apart => (head_moves apart k =? 0) ||| surely true (rise 0 1) AtMost (even_num 1 k)
    | Greedily => true
    end &&& withstands she strictly short M n in
  if t k + 1 <? N then holds false (t k + 1)%nat else if t k =? N then holds true (N - 1)%nat else true.

Definition patient_conditions spread :=
  his_moves match spread with Greedily => all_greedy | Evenly apart => fun k => next_worth (head_moves apart k) k k end
    (patient_test spread).

Definition plan_test i last E k W :=
  let short := if last <=? i then is_level || few k else few (Nat.min k (S i) + (k - last)) in
  (N <=? t k) |||
  (negb ((i <? k) && (k <? last)) ||| surely true (count_num K (k - i) * E) AtMost (rise i k))
  &&& ((t k <? 2) ||| withstands he false short W (t k - 1))
  &&& (negb (S (t k) =? N) ||| withstands he true short W N).

Definition plan_conditions i last :=
  (i <=? last) &&& his_moves (if last =? 0 then all_greedy else next_worth i last) (plan_test i last (even_num i last)).
End Conditions.

(** * They are sound *)

Section Sound.
Variables (v : point) (K : calculator) (he : player) (is_level : bool) (N : nat).
Context {H : reliable v K}.
Notation g := (game_in v).
Notation F := (first g).
Notation she := (other he).
Notation t := (his_turn F he).
Notation r := (rho g he).
Notation c := (factor v he).
Hypotheses (rules : playable v) (roles : spreader g he) (levelled : is_level = true -> level g) (N2 : (2 <= N)%nat).

Let D k := INR (t k) ^^ growth v he.
Let Hc : 0 < c. Proof. apply rules. Qed.
Let D_0 : D 0%nat = 0. Proof. apply power_0_l. Qed.
Let his_cap k : cap g he (t k) = c * D k. Proof. now rewrite cap_at, span_0. Qed.
Let D_rises i k : (i <= k)%nat -> D i <= D k.
Proof. intros; apply Rge_le, Rminus_ge, Rle_ge, span_nonneg; [apply rules | turns]. Qed.

Lemma rise_stands i k : stands (rise K F he i k) (D k - D i).
Proof. apply span_stands. Qed.

Lemma cost_stands X x : stands X x -> 0 <= x -> stands (cost K he X) (x ^^ r).
Proof. intros; apply raised_stands; try easy; unfold rho; rewrite <- (other_other he) at 3; apply ratio_stands. Qed.

Lemma after_stands u i W X x : stands W (sum_to u i) -> stands X x -> stands (after K i W X) (sum_to u i + x).
Proof. destruct i; [cbn; now rewrite Rplus_0_l | apply (operation_stands Add)]. Qed.

Lemma after_greedy_stands i last k W : ~ (i < S k <= last)%nat -> stands W (plan_worth D r i last k) ->
  stands (after_greedy K F he (S k) W) (plan_worth D r i last (S k)).
Proof.
  intros G S; unfold after_greedy; replace (Datatypes.S k - 1)%nat with k by lia; apply after_stands; [exact S |].
  apply cost_stands; [| now apply plan_nonneg]; rewrite plan_greedy by easy.
  replace (Datatypes.S k - 1)%nat with k by lia; apply rise_stands.
Qed.

Lemma all_greedy_stands k W : stands W (plan_worth D r 0 0 k) ->
  stands (all_greedy K F he is_level (S k) W) (plan_worth D r 0 0 (S k)).
Proof.
  unfold all_greedy; destruct is_level; [intros _ | apply after_greedy_stands; lia].
  rewrite level_worth, <- (Rminus_0_r (D _)), <- D_0; [apply rise_stands | easy | easy | now apply levelled | lia].
Qed.

Lemma even_stands i last : stands (even_num K F he i last) (even_move D i last).
Proof. apply (operation_stands Div); [apply rise_stands | apply count_stands]. Qed.

Lemma next_worth_stands i last k W : (i < S k <= last)%nat \/ stands W (plan_worth D r i last k) ->
  stands (next_worth K F he i last (S k) W) (plan_worth D r i last (S k)).
Proof.
  intros A; unfold next_worth; destruct (Nat.ltb_spec i (S k)), (Nat.leb_spec (S k) last); cbn [andb];
    try (apply after_greedy_stands; [lia | destruct A; [lia | easy]]).
  unfold plan_worth; rewrite (sum_even D (fun x => x ^^ r)) by lia; apply after_stands.
  - generalize i; intros m; induction m as [| m IH]; [apply (count_stands K 0) | apply (after_greedy_stands 0 0); [lia | exact IH]].
  - apply (operation_stands Mul); [apply count_stands | apply cost_stands; [apply even_stands | apply even_move_nonneg; easy || lia]].
Qed.

Lemma withstands_sound P strictly short W w n : withstands K he P strictly short W n = true -> stands W w -> (1 <= n)%nat ->
  let compare := if strictly then Rlt else Rle in
  if same_player P he then compare (cap g she n) (c ^^ r * w) else compare (c ^^ r * w) (cap g she n).
Proof.
  intros [positive A]%andb_prop S n1%lt_0_INR; destruct rules as (Hp & Hq & Hl & _); specialize (Hl Alice).
  apply (fun E => surely_sound _ _ _ _ _ _ E S (count_stands K 0)) in positive; simpl in positive, Hl.
  pose proof (span_stands K she 0 n) as X; rewrite cap_at; assert (X0 : 0 < span (growth v she) 0 n) by (rewrite span_0; now apply power_pos).
  revert X X0; generalize (span (growth v she) 0 n); intros x X X0; unfold rho; clear - A positive S Hp Hq Hl X X0.
  destruct he; cbn [other factor game_in game_at power_game game_of exponent] in *.
  - assert (Q : 0 < x / w) by now apply ratio_pos.
    pose proof (surely_sound _ _ _ _ _ _ A lambda_stands
      (raised_stands _ _ _ _ (operation_stands Div _ _ _ _ X S) (ratio_stands Alice) (Rlt_le _ _ Q))) as R.
    cbn [operate other game_in game_at power_game game_of exponent] in R.
    assert (E : x = ((x / w) ^^ (v 0%nat / v 1%nat)) ^^ (v 1%nat / v 0%nat) * w) by (rewrite power_cancel; [field | | field]; lra).
    pose proof (power_pos _ (v 0%nat / v 1%nat) Q); set (T := (x / w) ^^ _) in *; pose proof (ratio_pos _ _ Hq Hp) as e.
    rewrite E, Rmult_1_l; destruct P, strictly; cbn in R |- *;
      (apply Rmult_lt_compat_r, power_lt || apply Rmult_le_compat_r, power_le); lra.
  - pose proof (surely_sound _ _ _ _ _ _ A lambda_stands (operation_stands Div _ _ _ _ S X)) as R; cbn [operate] in R.
    rewrite power_1_l; replace (1 * w) with (w / x * x) by (field; lra); destruct P, strictly; cbn in R |- *; nra.
Qed.

Lemma in_walk k : (t k <= N)%nat -> (k <= S N / 2)%nat.
Proof. intros; apply Nat.div_le_lower_bound; turns. Qed.

Theorem patient_conditions_sound spread : (spread = Greedily -> is_level = true \/ 1 <= growth v he) ->
  patient_conditions K F he is_level N spread = true -> prevails g she N.
Proof.
  intros convex W.
  pose (best k := match spread with Greedily => plan_worth D r 0 0 k | Evenly apart => plan_worth D r (head_moves apart k) k k end).
  assert (head : forall apart k, (1 <= k)%nat -> (head_moves apart k < k /\ head_moves apart k <= 1)%nat)
    by (intros apart k; unfold head_moves; destruct (Nat.leb_spec 2 k), (k <=? apart); simpl; lia).
  assert (tested : forall k, (1 <= k)%nat -> (t k <= N)%nat ->
    exists M, stands M (best k) /\ patient_test K F he is_level N spread k M = true).
  { intros k ? ?%in_walk; apply (walk_sound _ _ (fun k M => stands M (best k)) _ _ W); [destruct spread; apply (count_stands K 0) | | lia].
    intros j M _ S _; destruct spread as [| apart]; [now apply all_greedy_stands | apply next_worth_stands; left].
    specialize (head apart (Datatypes.S j)); lia. }
  assert (bounded : forall k, (1 <= k)%nat -> match spread with
      | Evenly apart => (head_moves apart k =? 0) ||| surely true (rise K F he 0 1) AtMost (even_num K F he 1 k)
      | Greedily => true end = true -> at_best g he c k (best k)).
  { intros k K1; unfold best; destruct spread as [| apart].
    - intros _; apply best_greedy; try easy; destruct (convex eq_refl) as [L | B]; [left; now apply levelled | right].
      intros j J; unfold D; replace (t (j - 1)) with (t j - 2)%nat by turns; replace (t (S j)) with (t j + 2)%nat by turns.
      apply span_convex; [easy | turns].
    - destruct (head apart k K1); intros A; apply best_even; try easy.
      destruct (Nat.eqb_spec (head_moves apart k) 0); [now left | right; split; [lia |]].
      pose proof (surely_sound _ _ _ _ _ _ A (rise_stands 0 1) (even_stands 1 k)) as R; simpl in R; lra. }
  apply (patient_prevails g he c); try easy.
  - rewrite cap_at; apply Rmult_le_pos; [apply Rlt_le, rules | apply span_nonneg; [apply rules | lia]].
  - intros k K1 T; destruct (tested k K1) as (M & S & A); [lia |]; unfold patient_test in A.
    rewrite (proj2 (Nat.ltb_lt _ _) T) in A; apply andb_prop in A as [B%bounded A]; [| easy].
    exists (best k); split; [easy |]; generalize (withstands_sound _ _ _ _ _ _ A S ltac:(lia)); now destruct he.
  - intros k T; assert (K1 : (1 <= k)%nat) by turns; destruct (tested k K1) as (M & S & A); [lia |]; unfold patient_test in A.
    rewrite T, Nat.eqb_refl, (proj2 (Nat.ltb_ge _ _)) in A by lia; apply andb_prop in A as [B%bounded A]; [| easy].
    exists (best k); split; [easy |]; generalize (withstands_sound _ _ _ _ _ _ A S ltac:(lia)); now destruct he.
Qed.

Theorem plan_conditions_sound i last : plan_conditions K F he is_level N i last = true -> prevails g he N.
Proof.
  intros [I%Nat.leb_le W]%andb_prop; apply (plan_prevails g he c D roles Hc his_cap D_0 D_rises i last N N2); intros k K1 T.
  destruct (walk_sound _ _ (fun k W => stands W (plan_worth D r i last k)) _ _ W (count_stands K 0)) with (k := k) as (X & S & A).
  - intros j X _ S _; destruct (Nat.eqb_spec last 0) as [-> |]; [| apply next_worth_stands; auto].
    replace i with 0%nat in * by lia; now apply all_greedy_stands.
  - split; [easy | apply in_walk; lia].
  - unfold plan_test in A; rewrite (proj2 (Nat.leb_gt _ _) T) in A; apply andb_prop in A as [[fits holds]%andb_prop beats].
    repeat split.
    + intros [A%Nat.ltb_lt B%Nat.ltb_lt]; rewrite A, B in fits.
      exact (surely_sound _ _ _ _ _ _ fits (operation_stands Mul _ _ _ _ (count_stands K _) (even_stands _ _)) (rise_stands _ _)).
    + intros A; rewrite (proj2 (Nat.ltb_ge _ _) A) in holds.
      generalize (withstands_sound _ _ _ _ _ _ holds S ltac:(lia)); now destruct same_player.
    + intros A%Nat.eqb_eq; rewrite A in beats; generalize (withstands_sound _ _ _ _ _ _ beats S ltac:(lia)); now destruct same_player.
Qed.
End Sound.

(** * From the conditions to a goal *)

Definition exponent_of P := match P with Alice => Var 0 | Bazza => Var 1 end.
Definition growth_of P := match P with Alice => Var 4 | Bazza => Var 5 end.

(* A lemma about the player P and the turn N, in which [he] is the spreader. *)
Definition by_lemma he P N (conditions : player -> bool -> bool) C goal :=
  let last := Quantity GeneralOptimalEnd in
  (2 <=? N) &&& is_true C (Compare (exponent_of (other he)) AtMost (exponent_of he)) &&&
  with_rules C (fun F is_level =>
    (if same_player (whose_turn F N) P
     then all_true C [Is (GeneralOptimal (won_by (other P))); Exists GeneralOptimalEnd]
          &&& concludes C [Compare (count N) AtMost last] goal
     else concludes C [Is (GeneralOptimal (won_by P)); Exists GeneralOptimalEnd; Compare last AtMost (count N)] goal)
    &&& conditions F is_level).

Lemma by_lemma_sound v he P N conditions C goal : faithful v C -> by_lemma he P N conditions C goal = true ->
  (forall is_level, playable v -> spreader (game_in v) he -> (is_level = true -> level (game_in v)) -> (2 <= N)%nat ->
     conditions (first (game_in v)) is_level = true -> prevails (game_in v) P N) -> hold v goal.
Proof.
  intros F [[N2%Nat.leb_le roles%(is_true_sound v _ _ F)]%andb_prop (G & is_level & L & [A B]%andb_prop)%(with_rules_sound v _ _ F)]%andb_prop H.
  destruct (H is_level) as [lasts wins]; try easy; [split; [now apply playable_positive | now destruct he] |].
  change (whose_turn _ N) with (whose (game_in v) N) in A; destruct same_player as [| W].
  - apply andb_prop in A as [K%(all_true_sound v _ _ F) A]; apply (concludes_sound v _ _ _ F A).
    autorewrite with say in *; cbn [says related] in *; rewrite optimal_won in K; rewrite count_value.
    split; [now apply (optimal_lasts _ P) | easy].
  - destruct (either (whose (game_in v) N) P) as [| won%wins]; [easy |]; apply (concludes_sound v _ _ _ F A).
    autorewrite with say; cbn [says related]; rewrite optimal_won, count_value.
    destruct (optimal_ends_by _ _ _ won); eauto using wins_in_time.
Qed.

Definition by_patience she N spread C :=
  let he := other she in
  by_lemma he she N (fun F is_level =>
    match spread with Greedily => is_level ||| is_true C (Compare $1 AtMost (growth_of he)) | Evenly _ => true end
    &&& by_calculating C (fun K => patient_conditions K F he is_level N spread)) C.

Lemma by_patience_sound she N spread v C goal : faithful v C -> by_patience she N spread C goal = true -> hold v goal.
Proof.
  intros F H; apply (by_lemma_sound v _ _ _ _ _ _ F H).
  intros is_level G roles L N2 [convex (K & [R] & A)%(by_calculating_sound v _ _ F)]%andb_prop.
  rewrite <- (other_other she); apply (patient_conditions_sound v K _ is_level N G roles L N2 spread); [intros -> | easy].
  apply orb_prop in convex as [| B%(is_true_sound v _ _ F)]; [now left | right; now destruct she].
Qed.

(* The moves number i + 1 to [last] are even. *)
Definition by_plan he N i last C :=
  by_lemma he he N (fun F is_level => by_calculating C (fun K => plan_conditions K F he is_level N i last)) C.

Lemma by_plan_sound he N i last v C goal : faithful v C -> by_plan he N i last C goal = true -> hold v goal.
Proof.
  intros F H; apply (by_lemma_sound v _ _ _ _ _ _ F H); intros is_level G roles L N2 (K & [R] & A)%(by_calculating_sound v _ _ F).
  exact (plan_conditions_sound v K _ is_level N G roles L N2 i last A).
Qed.
