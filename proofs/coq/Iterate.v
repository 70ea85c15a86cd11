(* The recurrence, run in intervals: its last turn and its terms. *)
Set Warnings "-deprecated".
From Coq Require Import Arith NArith ZArith Reals List Lra Lia Bool FMapPositive.
From Interval Require Import Interval.Interval.
From Ineko Require Import Rules Statements Language Power Recurrence Greedy Syntax Signs Enclosure Normal Quantities Comparing.
Import ListNotations.
Open Scope R_scope.

(** * Budgets *)

(* The budget on turn n + 1, from the first budget b. *)
Fixpoint budget_on b n :=
  match n with
  | O => b
  | S m => if Nat.even m then $2 - Binary Power (budget_on b m) (Var 1 / Var 0)
           else $2 * Var 2 - Binary Power (budget_on b m) (Var 0 / Var 1)
  end%E.

Definition starts v b s := value v b = s ^^ v 0%nat.

Lemma budget_orbit v b s k : starts v b s ->
  let a := orbit (v 0%nat) (v 1%nat) (v 2%nat) s k in
  value v (budget_on b (2 * k)) = a /\ value v (budget_on b (S (2 * k))) = 2 - a ^^ (v 1%nat / v 0%nat).
Proof.
  intros B; induction k as [| k [_ IH]]; [simpl; now rewrite B |].
  replace (2 * S k)%nat with (S (S (2 * k))) by lia; remember (S (2 * k)) as m eqn:M; cbn [budget_on].
  rewrite Nat.even_succ; unfold Nat.odd; replace (Nat.even m) with false
    by now rewrite M, Nat.even_succ, Nat.odd_mul.
  cbn [negb value operate]; now rewrite IH.
Qed.

Lemma halts_budget v b s n : starts v b s ->
  halts (v 0%nat) (v 1%nat) (v 2%nat) s n <-> exists m, n = S m /\ value v (budget_on b m) < 0.
Proof.
  intros B; split.
  - intros (k & H); destruct (budget_orbit v b s k B), H as [[-> ?] | [-> ?]];
      [exists (2 * k)%nat | exists (S (2 * k))]; split; lia || lra.
  - intros (m & -> & H); destruct (Nat.Even_or_Odd m) as [[k ->] | [k ->]]; exists k;
      destruct (budget_orbit v b s k B); [left | right; rewrite Nat.add_1_r in H]; split; lia || lra.
Qed.

(* For each turn: the signs of the budget, and of the move that spends it minus a bound. *)
Definition sighting := (signs * (expr -> signs))%type.
Definition move_on b n := Binary Power (budget_on b n) ($1 / Var 0).
Definition sees v b n (s : sighting) :=
  has (fst s) (value v (budget_on b n)) /\ forall e, has (snd s e) (value v (move_on b n - e)%E).
Definition sighted v b from (l : list sighting) := forall n s, nth_error l n = Some s -> sees v b (from + n) s.

Lemma sighted_cons v b from s l : sighted v b from (s :: l) <-> sees v b from s /\ sighted v b (S from) l.
Proof.
  split.
  - intros H; split; [rewrite <- (Nat.add_0_r from); now apply H |].
    intros n t T; rewrite Nat.add_succ_comm; now apply H.
  - intros [H1 H2] [| n] t T; [injection T as <-; now rewrite Nat.add_0_r | rewrite <- Nat.add_succ_comm; now apply H2].
Qed.

Module Run (I : IntervalOps).
Module Import A := Arithmetic I.

(* It goes no further than a budget that is certainly negative. *)
Definition run prec C b (turns : nat) : list sighting :=
  let outer e := enclose prec (known C) (resolve (defs C) e) in
  let alice := (outer $2, outer (Var 1 / Var 0)%E) in let bazza := (outer ($2 * Var 2)%E, outer (Var 0 / Var 1)%E) in
  let root := outer ($1 / Var 0)%E in
  let operation o X Y := tighten (binary prec o None X Y) in
  (fix from turns (even : bool) B :=
    match turns with
    | O => []
    | S turns => let '(income, exponent) := if even then alice else bazza in
        (snd B, fun e => snd (operation Sub (operation Power B root) (outer e)))
        :: if shows Less (snd B) then [] else from turns (negb even) (operation Sub income (operation Power B exponent))
    end) turns true (outer b).

Lemma run_sound v prec C b turns : faithful v C -> sighted v b 0 (run prec C b turns).
Proof.
  intros (_ & D & K); unfold run.
  assert (outer : forall e, encloses (enclose prec (known C) (resolve (defs C) e)) (value v e)).
  { intros e; rewrite <- (resolve_value v _ e D); now apply enclose_sound. }
  assert (operation : forall o X Y x y, encloses X (value v x) -> encloses Y (value v y) ->
    encloses (tighten (binary prec o None X Y)) (value v (Binary o x y))) by (intros; now apply tighten_sound, binary_sound).
  generalize (outer (budget_on b 0)); change true with (Nat.even 0); change b with (budget_on b 0) at 4.
  generalize (enclose prec (known C) (resolve (defs C) (budget_on b 0))).
  match goal with |- context [?F turns] => set (from := F) end.
  enough (forall n B, encloses B (value v (budget_on b n)) -> sighted v b n (from turns (Nat.even n) B)) by auto.
  induction turns as [| turns IH]; intros n B H; [now intros [] |].
  specialize (IH (S n)); rewrite Nat.even_succ in IH; unfold Nat.odd in IH; cbn [budget_on] in IH.
  destruct (Nat.even n); (apply sighted_cons; split; [split; [apply H | intros e; apply operation; [apply operation |]] |]); auto;
    (destruct (shows Less (snd B)); [now intros [] | apply IH; auto]).
Qed.
End Run.
Module FastRun := Run Doubles.
Module PreciseRun := Run BigFloats.

(* Asks the normal form about the first turns, where the intervals may have met a tie. *)
Fixpoint sharpen sign b fuel from (l : list sighting) :=
  match fuel, l with
  | S fuel, (s, spent) :: l =>
      let s := if below s &&& zero s &&& Nat.ltb from 24 then meet s (sign (budget_on b from)) else s in
      (s, fun e => let t := spent e in if above t &&& (below t ||| shows Equal s) then sign (move_on b from - e)%E else t)
      :: sharpen sign b fuel (S from) l
  | _, _ => l
  end.

Lemma sharpen_sound v sign b fuel : oracle v sign ->
  forall from l, sighted v b from l -> sighted v b from (sharpen sign b fuel from l).
Proof.
  intros O; induction fuel as [| fuel IH]; intros from [| [s spent] l]; try easy; cbn [sharpen].
  rewrite !sighted_cons; intros [[] ?]; split; [split | auto]; cbn [fst snd] in *;
    [destruct (_ &&& _) | intros e; destruct (above _ &&& _)]; auto using has_meet.
Qed.

(** * The last turn *)

Fixpoint survived (l : list sighting) :=
  match l with s :: l => if shows AtLeast (fst s) then S (survived l) else O | [] => O end.
Fixpoint stopped (l : list sighting) :=
  match l with s :: l => if shows Less (fst s) then Some O else option_map S (stopped l) | [] => None end.

Section Turns.
Variables (v : point) (b : expr) (s : R) (l : list sighting).
Hypotheses (start : starts v b s) (seen : sighted v b 0 l).
Notation halts := (halts (v 0%nat) (v 1%nat) (v 2%nat) s).

Lemma survived_sound n : halts n -> (survived l < n)%nat.
Proof.
  intros (m & -> & H)%(halts_budget v b s n start); apply Nat.lt_succ_r, Nat.nlt_ge; intros M.
  assert (exists t, nth_error l m = Some t /\ shows AtLeast (fst t) = true) as (t & [T _]%seen & S).
  { clear - M; revert m M; induction l as [| t rest IH]; simpl; [lia |].
    destruct shows eqn:S; [| lia]; intros [| m] M; [now exists t | apply IH; lia]. }
  apply (shows_sound _ _ _ T) in S; simpl in S; lra.
Qed.

Lemma stopped_sound m : stopped l = Some m -> halts (S m).
Proof.
  intros M; apply (halts_budget v b s _ start); exists m; split; [easy |].
  assert (exists t, nth_error l m = Some t /\ shows Less (fst t) = true) as (t & [T _]%seen & S).
  { clear - M; revert m M; induction l as [| t rest IH]; simpl; [easy |].
    destruct shows eqn:S; [intros m [= <-]; now exists t |]; destruct (stopped rest); [intros m [= <-]; now apply IH | easy]. }
  exact (shows_sound _ _ _ T S).
Qed.
End Turns.

Definition bracket x (lo hi : Z) := [Exists x; Compare $lo AtMost (Quantity x); Compare (Quantity x) AtMost $hi].
Definition last_turn x l :=
  match stopped l with Some m => bracket x (Z.of_nat (S (survived l))) (Z.of_nat (S m)) | None => [] end.

Lemma bracket_says v x lo hi n : names (describe v x) (INR n) -> (lo <= Z.of_nat n <= hi)%Z -> all_say v (bracket x lo hi).
Proof.
  intros [D E] []; unfold bracket; autorewrite with say; cbn [says related value numeral].
  rewrite E, INR_IZR_INZ; auto using IZR_le.
Qed.

Lemma last_turn_sound v b s l x : admissible v -> starts v b s -> sighted v b 0 l ->
  (forall n, ends_on (v 0%nat) (v 1%nat) (v 2%nat) s n -> names (describe v x) (INR n)) -> all_say v (last_turn x l).
Proof.
  intros (Hp & Hq & _) B L N; unfold last_turn; destruct stopped as [m |] eqn:M; [| easy].
  destruct (halts_ends _ _ _ Hp Hq _ _ (stopped_sound v b s l B L m M)) as (n & ? & E).
  pose proof (survived_sound v b s l B L n (proj1 E)); apply (bracket_says _ _ _ _ n); [auto | lia].
Qed.

(** * Terms *)

Definition orbit_budget := Binary Power (Var 3) (Var 0).

(* Alice's turns, filed under the numbers of her moves.  A list would make a long orbit take quadratic time. *)
Definition terms := PositiveMap.t sighting.
Fixpoint filed k (l : list sighting) : terms :=
  match l with
  | [] => PositiveMap.empty _
  | s :: l => PositiveMap.add k s match l with _ :: l => filed (Pos.succ k) l | [] => PositiveMap.empty _ end
  end.

Lemma filed_spec k s l : forall j, PositiveMap.find k (filed j l) = Some s ->
  exists i, Pos.to_nat k = (Pos.to_nat j + i)%nat /\ nth_error l (2 * i) = Some s.
Proof.
  induction l as [l IH] using (well_founded_ind (Wf_nat.well_founded_ltof _ (@length sighting))); intros j.
  destruct l as [| t l]; cbn [filed]; [now rewrite PositiveMap.gempty |].
  destruct (Pos.eq_dec k j) as [-> |]; [rewrite PositiveMap.gss; exists 0%nat; split; [lia | easy] |].
  rewrite PositiveMap.gso by easy; destruct l as [| u l]; [now rewrite PositiveMap.gempty |].
  intros (i & K & N)%IH; [| unfold Wf_nat.ltof; simpl; lia].
  exists (S i); split; [lia | now replace (2 * S i)%nat with (S (S (2 * i))) by lia].
Qed.

(* The terms that the recurrence is known to reach. *)
Definition terms_of C l := filed 1%positive (if member (Is (Orbit Draw)) (facts C) then l else firstn (survived l) l).

Lemma terms_of_spec C l k s : PositiveMap.find k (terms_of C l) = Some s -> let n := (2 * pred (Pos.to_nat k))%nat in
  nth_error l n = Some s /\ (In (Is (Orbit Draw)) (facts C) \/ (n < survived l)%nat).
Proof.
  intros (i & K & N)%filed_spec; cbv zeta; replace (pred (Pos.to_nat k)) with i by lia.
  destruct member eqn:M; [auto using member_spec |].
  assert (L : (2 * i < length (firstn (survived l) l))%nat) by (apply nth_error_Some; congruence).
  split; [now rewrite <- (firstn_skipn (survived l) l), nth_error_app1 | pose proof (firstn_le_length (survived l) l); lia].
Qed.

(* What the run shows of s_k and the bound e. *)
Definition term_facts (T : terms) k (bound : option expr) :=
  let x := Quantity (Move k) in
  match PositiveMap.find k T, bound with
  | Some s, Some e => let t := snd s e in
      Exists (Move k) :: (if below t then [] else [Compare e AtMost x]) ++ (if above t then [] else [Compare x AtMost e])
  | Some _, None => [Exists (Move k)]
  | None, _ => []
  end.

Lemma term_facts_sound v C l k e : admissible v -> faithful v C -> sighted v orbit_budget 0 l ->
  all_say v (term_facts (terms_of C l) k e).
Proof.
  intros (Hp & Hq & _) F L; unfold term_facts; assert (B : starts v orbit_budget (v 3%nat)) by easy.
  destruct PositiveMap.find as [s |] eqn:N; [apply terms_of_spec in N as [[_ N]%L alive] | easy].
  destruct (the_only (describe v (Move k)) (value v (move_on orbit_budget (2 * pred (Pos.to_nat k))))) as [D E].
  - split; [| unfold move_on; cbn [value operate]; now rewrite (proj1 (budget_orbit v _ _ _ B))].
    intros n H; destruct alive as [alive | alive]; [| apply (survived_sound v _ _ l B L) in H; lia].
    apply F in alive; apply halts_ends in H as (m & _ & H); auto; now elim (alive m).
  - intros y [_ ->]; unfold move_on; cbn [value operate]; now rewrite (proj1 (budget_orbit v _ _ _ B)).
  - destruct e as [e |]; [| now intros a [<- | []]]; destruct (N e) as (lo & _ & hi); cbn [value operate Nat.add] in lo, hi; fold (value v) in lo, hi.
    destruct below, above; cbn [app]; autorewrite with say; cbn [says related value]; rewrite ?E; repeat split; easy || lra.
Qed.

(** * The step *)

(* [ends] is what is known of the last turns. *)
Definition follows C ends T a :=
  match a with
  | Compare e _ (Quantity (Move k)) | Compare (Quantity (Move k)) _ e =>
      let new := term_facts T k (Some e) in member a new &&& every (fun c => member c new ||| is_true C c) (conditions a)
  | Exists (Move k) => member a (term_facts T k None)
  | _ => all_true (context_of (levels C) (ends ++ facts C)) (with_conditions [a])
  end.

Lemma follows_sound v C ends T a : faithful v C -> all_say v ends -> (forall k e, all_say v (term_facts T k e)) ->
  follows C ends T a = true -> hold v [a].
Proof.
  intros F E N.
  assert (term : forall k e, let new := term_facts T k (Some e) in
    member a new &&& every (fun c => member c new ||| is_true C c) (conditions a) = true -> hold v [a]).
  { intros k e new [A%member_spec%N D]%andb_prop; apply hold_one; split; [| easy].
    intros c H%(every_spec _ _ D); apply orb_prop in H as [H%member_spec%N | H%(is_true_sound v _ _ F)]; easy. }
  assert (other : all_true (context_of (levels C) (ends ++ facts C)) (with_conditions [a]) = true -> hold v [a]).
  { apply all_true_sound, context_faithful, all_say_app; split; [easy | apply F]. }
  unfold follows; repeat match goal with |- match ?x with _ => _ end = _ -> _ => is_var x; destruct x end;
    try exact other; try apply term.
  intros A%member_spec%N; now apply hold_one.
Qed.

(* The normal form is slow on a late budget that is small but not 0, so past the first turns it comes last. *)
Definition runs C : list (expr -> nat -> list sighting) :=
  let precisely bits := PreciseRun.run (BigFloat.PtoP bits) C in
  (* A long orbit takes a third of the time without most of the first level's 128 guard bits. *)
  let lean := Pos.max 62 (hd 128%positive (levels C) - 114) in
  let sharply fuel bits b turns :=
    sharpen (fun e => exact_sign (precise C bits) (resolve (defs C) e)) b fuel 0 (precisely bits b turns) in
  FastRun.run (Primitive_ops.PrimitiveFloat.PtoP 53) C ::
  map (sharply 4%nat) (lean :: levels C) ++ map (sharply 200%nat) (levels C).

(* How many turns of the orbit an atom needs, of those that the hint allows. *)
Definition turns_for hint a :=
  match a with
  | Compare _ _ (Quantity (Move k)) | Compare (Quantity (Move k)) _ _ | Exists (Move k) => N.min hint (2 * Npos k)
  | _ => if some (mentions (expr_beq (Quantity OrbitEnd))) (compared a) then hint else
         match a with Exists OrbitEnd => hint | _ => 0 end
  end%N.

(* The atoms that one run leaves open.  The two numbers say how far to follow greedy play and the orbit. *)
Definition left_open C (greedy_turns orbit_turns : N) goal (run : expr -> nat -> list sighting) :=
  match goal with
  | [] => []
  | _ =>
      let greedy := run (Var 2) (N.to_nat greedy_turns) in
      let orbit := run orbit_budget (N.to_nat (fold_left N.max (map (turns_for orbit_turns) goal) 0%N)) in
      let ends := last_turn GreedyEnd greedy ++ last_turn OrbitEnd orbit in let T := terms_of C orbit in
      filter (fun a => negb (follows C ends T a)) goal
  end.

Lemma left_open_sound v C g o goal run : faithful v C -> admissible v -> (forall b n, sighted v b 0 (run b n)) ->
  hold v (left_open C g o goal run) -> hold v goal.
Proof.
  intros F G L; pose proof G as (Hp & Hq & Hl & _); rewrite !hold_each; unfold left_open.
  destruct goal as [| first rest]; [easy | generalize (first :: rest); clear first rest; intros goal H a A].
  match type of H with context [follows C ?ends ?T] => destruct (follows C ends T a) eqn:S end;
    [revert S; apply follows_sound; auto using term_facts_sound | apply H, filter_In; now rewrite S].
  apply all_say_app; split.
  - apply (last_turn_sound v (Var 2) (greedy_start (v 0%nat) (v 2%nat))); auto; [| now apply greedy_end_is].
    symmetry; apply power_of_root; simpl; lra.
  - apply (last_turn_sound v orbit_budget (v 3%nat)); auto; [easy | now apply orbit_end_is].
Qed.

Definition by_iterating C greedy_turns orbit_turns goal :=
  in_game C &&& match fold_left (left_open C greedy_turns orbit_turns) (runs C) goal with [] => true | _ => false end.

Lemma by_iterating_sound v C g o goal : faithful v C -> by_iterating C g o goal = true -> hold v goal.
Proof.
  intros F [G%(in_game_sound v _ F) H]%andb_prop.
  assert (L : forall run, In run (runs C) -> forall b n, sighted v b 0 (run b n)).
  { intros run R b n; destruct R as [<- | [(bits & <- & _)%in_map_iff | (bits & <- & _)%in_map_iff]%in_app_or];
      [now apply FastRun.run_sound | apply sharpen_sound ..]; try now apply PreciseRun.run_sound.
    all: intros e; rewrite <- (resolve_value v (defs C) e) by apply F; apply exact_sign_sound, precise_sound, F. }
  revert goal H; induction (runs C) as [| run rest IH]; intros goal H; [now destruct goal |].
  apply (left_open_sound v C g o goal run F G); [apply L; now left | apply IH; [intros; apply L; now right | exact H]].
Qed.
